import { LIMITS } from "../limits.ts";
import { suggest } from "../names.ts";
import { RowgateError } from "../problem.ts";
import { parseDuration } from "../values/duration.ts";
import { code, counted, grouped, quote } from "../wording.ts";
import * as build from "./build.ts";
import { copiesIn } from "./copies.ts";
import { concatenate, FUNCTIONS, patternIn, SYNONYMS } from "./functions.ts";
import { likePattern } from "./pattern.ts";
import { ExpressionError, type Token, tokenize } from "./tokens.ts";
import { call, depthOf, type Expression } from "./tree.ts";

/** The columns, given and derived, that an expression may name. */
export type Scope = ReadonlyMap<string, Expression>;

/** Parses and type-checks an expression, or throws an `ExpressionError` at its first problem. */
export function parseExpression(source: string, scope: Scope): Expression {
  return new Parser(tokenize(source), scope).whole();
}

const COMPARISONS = ["=", "<>", "<=", ">=", "<", ">"] as const;

/** Recursive descent, with one method for each level of SQL's precedence, loosest first. */
class Parser {
  private position = 0;
  private depth = 0;

  constructor(
    private readonly tokens: Token[],
    private readonly scope: Scope,
  ) {}

  whole(): Expression {
    const expression = this.disjunction();
    if (this.next.kind !== "end") throw this.unexpected("an operator");
    // The derived columns that it names bring their own depth.
    if (depthOf(expression) > LIMITS.expressionDepth) throw this.tooDeep();
    if (copiesIn(expression) > LIMITS.expressionCopies) {
      throw new ExpressionError(
        0,
        `it makes a text of more than ${grouped(LIMITS.expressionCopies)} copies of its values`,
      );
    }
    return expression;
  }

  private disjunction(): Expression {
    return this.chain(
      ["or"],
      () => this.conjunction(),
      (left, or) => build.logic(left, or, this.conjunction()),
    );
  }

  private conjunction(): Expression {
    return this.chain(
      ["and"],
      () => this.negation(),
      (left, and) => build.logic(left, and, this.negation()),
    );
  }

  private negation(): Expression {
    const start = this.next;
    if (!this.take("not")) return this.predicate();
    return this.nested(start, () => build.not(this.negation()));
  }

  private predicate(): Expression {
    const left = this.concatenation();
    const start = this.next;
    return this.nested(start, () => {
      const comparison = this.take(...COMPARISONS);
      if (comparison) return build.compare(comparable(left), comparison, comparable(this.concatenation()));
      const is = this.take("is");
      const negated = this.take("not");
      const test = is ? this.isTest(left) : this.wordTest(left);
      if (negated && !test) throw this.unexpected("`in`, `between` or `like`");
      return test && negated ? build.not(test) : (test ?? left);
    });
  }

  private isTest(left: Expression): Expression {
    const word = this.expect("null", "true", "false", "distinct");
    if (word === "null") return build.isNull(left);
    if (word !== "distinct") return isSame(left, build.truth(word === "true"));
    this.expect("from");
    return build.not(isSame(left, this.concatenation()));
  }

  private wordTest(left: Expression): Expression | undefined {
    switch (this.take("in", "between", "like", "ilike")) {
      case "in":
        this.expect("(");
        return build.isIn(left, this.list(1).map(comparable));
      case "between": {
        const low = this.concatenation();
        this.expect("and");
        return build.logic(build.compare(left, ">=", low), "and", build.compare(left, "<=", this.concatenation()));
      }
      case "like":
        return build.matches(left, likePattern(patternIn(this.concatenation())));
      case "ilike": {
        const lowered = call("lower", "string", build.typed(left, ["string"], "`ilike`"));
        return build.matches(lowered, likePattern(patternIn(this.concatenation()).toLowerCase()));
      }
      default:
        return undefined;
    }
  }

  private concatenation(): Expression {
    return this.chain(
      ["||"],
      () => this.sum(),
      (left) => concatenate(left, this.sum()),
    );
  }

  private sum(): Expression {
    return this.chain(
      ["+", "-"],
      () => this.product(),
      (left, sign) => this.addend(left, sign),
    );
  }

  /** Months have no length until they meet a date, so an interval that holds them is read with the sum around it. */
  private addend(left: Expression, sign: "+" | "-"): Expression {
    const duration = this.peek("interval") && parseDuration(this.tokens[this.position + 1].text);
    if (!duration?.months) return build.arithmetic(left, sign, this.product());
    this.position += 2;
    const moved = build.addMonths(left, sign === "-" ? -duration.months : duration.months);
    return build.arithmetic(moved, sign, build.interval(duration));
  }

  private product(): Expression {
    return this.chain(
      ["*", "/", "%"],
      () => this.signed(),
      (left, sign) => build.arithmetic(left, sign, this.signed()),
    );
  }

  private signed(): Expression {
    const start = this.next;
    const sign = this.take("-", "+");
    return this.nested(start, () => {
      if (!sign) return this.operand();
      return sign === "-" ? build.negate(this.signed()) : build.typed(this.signed(), ["integer", "decimal"], "`+`");
    });
  }

  private operand(): Expression {
    if (this.take("(")) {
      const inner = this.nested(this.next, () => this.disjunction());
      this.expect(")");
      return inner;
    }
    if (this.next.kind === "symbol" || this.next.kind === "end") throw this.unexpected("a value");
    const { kind, text } = this.tokens[this.position++];
    if (kind === "number") return build.literal(text, /^\d+$/.test(text) ? "integer" : "decimal");
    if (kind === "text") return build.text(text);
    return (kind === "word" ? this.keyword(text.toLowerCase()) : undefined) ?? this.column(text, kind === "name");
  }

  private keyword(word: string): Expression | undefined {
    if (word === "null") return build.NULL;
    if (word === "true" || word === "false") return build.truth(word === "true");
    if (word === "case") return this.caseOf();
    if (this.take("(")) return applied(word, this.list(0));
    if (word === "current_date" || word === "current_timestamp") return applied(word, []);
    if (this.next.kind !== "text") return undefined;
    if (word === "interval") return fixedInterval(this.tokens[this.position++].text);
    if (word === "date" || word === "timestamp") return build.literal(this.tokens[this.position++].text, word);
    return undefined;
  }

  private caseOf(): Expression {
    const subject = this.peek("when") ? undefined : this.disjunction();
    this.expect("when");
    return this.branches(subject);
  }

  private branches(subject: Expression | undefined): Expression {
    return this.nested(this.next, () => {
      const test = this.disjunction();
      this.expect("then");
      const value = this.disjunction();
      const word = this.expect("when", "else", "end");
      const otherwise = word === "when" ? this.branches(subject) : word === "else" ? this.disjunction() : build.NULL;
      if (word === "else") this.expect("end");
      return build.choose(subject ? build.compare(subject, "=", test) : test, value, otherwise);
    });
  }

  /** As in SQL, letter case matters only in a quoted name. */
  private column(name: string, quoted: boolean): Expression {
    const exact = this.scope.get(name.normalize());
    if (exact) return exact;
    const names = [...this.scope.keys()];
    const alike = quoted ? [] : names.filter((other) => other.toLowerCase() === name.toLowerCase());
    if (alike.length === 1) return this.column(alike[0], true);
    const hint = `${suggest(name, names) ?? ""}${quoted ? " Text takes single quotes." : ""}`;
    throw new RowgateError({ message: `unknown column ${code(name)}`, hint });
  }

  /** The values up to a closing bracket. */
  private list(fewest: number): Expression[] {
    if (fewest === 0 && this.take(")")) return [];
    const values: Expression[] = [];
    do values.push(this.nested(this.next, () => this.disjunction()));
    while (this.expect(",", ")") === ",");
    if (values.filter(({ kind }) => kind !== "literal").length > LIMITS.expressionDepth) throw this.tooDeep();
    return values;
  }

  private chain<Sign extends string>(
    signs: Sign[],
    first: () => Expression,
    extend: (left: Expression, sign: Sign) => Expression,
  ): Expression {
    const outerDepth = this.depth;
    let left = first();
    for (let sign = this.take(...signs); sign; sign = this.take(...signs)) {
      const [before, between] = [left, sign];
      left = this.nested(this.tokens[this.position - 1], () => extend(before, between));
      this.depth++;
    }
    this.depth = outerDepth;
    return left;
  }

  /** Parses one level deeper, and places a type error that it meets at `start`. */
  private nested(start: Token, parse: () => Expression): Expression {
    if (++this.depth > LIMITS.expressionDepth) throw this.tooDeep();
    try {
      return parse();
    } catch (error) {
      if (error instanceof ExpressionError || !(error instanceof RowgateError)) throw error;
      throw new ExpressionError(start.offset, error.problems[0].message, error.problems[0].hint);
    } finally {
      this.depth--;
    }
  }

  private get next(): Token {
    return this.tokens[this.position];
  }

  private peek<Word extends string>(...words: Word[]): Word | undefined {
    const { kind, text } = this.next;
    return kind === "word" || kind === "symbol" ? words.find((word) => word === text.toLowerCase()) : undefined;
  }

  private take<Word extends string>(...words: Word[]): Word | undefined {
    const word = this.peek(...words);
    if (word) this.position++;
    return word;
  }

  private expect<Word extends string>(...words: Word[]): Word {
    const word = this.take(...words);
    if (!word) throw this.unexpected(words.map(code).join(" or "));
    return word;
  }

  private unexpected(wanted: string): ExpressionError {
    const { kind, text, offset } = this.next;
    const hint = kind === "word" ? 'A name with spaces takes double quotes, as in "unit price".' : undefined;
    return new ExpressionError(offset, `expected ${wanted}, found ${kind === "end" ? "the end" : code(text)}`, hint);
  }

  private tooDeep(): ExpressionError {
    return new ExpressionError(
      this.next.offset,
      "the expression is nested too deeply",
      "Split it into several checks.",
    );
  }
}

function fixedInterval(text: string): Expression {
  const duration = parseDuration(text);
  if (duration?.months === 0) return build.interval(duration);
  throw new RowgateError(
    duration
      ? { message: "months and years have no fixed length", hint: "Add them to a date: `born + interval '18 years'`." }
      : { message: `${quote(text)} is not an interval`, hint: "Write one as in `interval '2 hours'`." },
  );
}

/** SQL allows `x = null` and `x in (1, null)`, but a rule that says so could never fail. */
function comparable(value: Expression): Expression {
  if (value !== build.NULL) return value;
  throw new RowgateError({ message: "a comparison with null is never true or false", hint: "Use `is [not] null`." });
}

/** Equality in which missing equals missing, and which is never unknown. */
function isSame(left: Expression, right: Expression): Expression {
  const bothMissing = build.logic(build.isNull(left), "and", build.isNull(right));
  return build.choose(build.compare(left, "=", right), build.truth(true), bothMissing);
}

function applied(word: string, values: Expression[]): Expression {
  const name = Object.hasOwn(SYNONYMS, word) ? SYNONYMS[word] : word;
  if (!Object.hasOwn(FUNCTIONS, name)) {
    throw new RowgateError({ message: `unknown function ${code(word)}`, hint: suggest(word, Object.keys(FUNCTIONS)) });
  }
  const { takes, needs = takes.length, repeats, build: apply } = FUNCTIONS[name];
  if (values.length < needs || (values.length > takes.length && !repeats)) {
    const count = `${repeats ? "at least " : ""}${needs < takes.length ? `${needs} or ` : ""}`;
    throw new RowgateError({ message: `${code(word)} takes ${count}${counted(takes.length, "argument")}` });
  }
  if (values.length > LIMITS.expressionDepth / 4)
    throw new RowgateError({ message: `${code(word)} has too many arguments` });
  return apply(...values.map((value, i) => (takes[i]?.length ? build.typed(value, takes[i], code(word)) : value)));
}
