import {
  Composer,
  type CST,
  Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  type Scalar,
  type YAMLMap,
} from "yaml";
import { LIMITS } from "../limits.ts";
import { type Place, RowgateError } from "../problem.ts";
import { code } from "../wording.ts";
import type { Problems } from "./problems.ts";

/** A contract as it is written, with the place of each part. A `Map` keeps names such as `2024` in their order. */
export type Node = { place: Place } & (
  | { kind: "scalar"; value: string | number | boolean | null; textStart?: Place }
  | { kind: "list"; items: Node[] }
  | { kind: "map"; entries: Map<string, Entry> }
);

export interface Entry {
  key: string;
  place: Place;
  node: Node;
}

interface Origin {
  text: string;
  placeOf(offset: number, path: string): Place;
}

const SYNTAX_HINTS: Record<string, string> = {
  TAB_AS_INDENT: "Indent with spaces.",
  BAD_INDENT: "Check the indentation, and that each bracket above is closed.",
  BAD_DQ_ESCAPE: "Put a pattern in single quotes, where `\\` is an ordinary character.",
};
const QUOTE_HINT = "Put a value in quotes if it holds `: ` or starts with a quote or a sign.";

/** Reads YAML, and so JSON too. */
export function readText(text: string, file: string, problems: Problems): Node {
  if (text.length > LIMITS.contractBytes) throw tooLarge({ file });
  const lineCounter = new LineCounter();
  const placeOf = (offset: number) => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line, column: col };
  };
  const source = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  // The library's own search for repeated keys takes quadratic time.
  const composer = new Composer({ uniqueKeys: false });
  const tokens = tokensOf(source, lineCounter, placeOf);
  const [{ contents, errors, warnings }, second] = composer.compose(tokens, true, source.length);
  // What follows a syntax error is mostly its echo. A tag that is not known would drop part of a value.
  const fault = errors.at(0) ?? warnings.find((warning) => warning.code === "TAG_RESOLVE_FAILED");
  if (!fault && second)
    throw new RowgateError({ message: "a file holds one contract", place: placeOf(second.range[0]) });
  if (!fault) return new Converter({ text: source, placeOf }, problems).convert(contents, "", 0);
  const place = placeOf(fault.pos[0]);
  const message = `this is not valid YAML or JSON: ${fault.message}`;
  throw new RowgateError({ message, hint: SYNTAX_HINTS[fault.code] ?? QUOTE_HINT, place });
}

/** The library would build all of an endless nesting, at 500 bytes a bracket, before any depth could be measured. */
function* tokensOf(source: string, lines: LineCounter, placeOf: (offset: number) => Place): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(source)) {
    yield* parser.next(lexeme);
    // Its stack has more than the levels. The exact depth is measured later.
    if (parser.stack.length > 2 * LIMITS.contractDepth) throw tooDeep(placeOf(parser.offset));
  }
  yield* parser.end();
}

/** An object has no lines, so its places are paths such as `contract.columns.qty`. */
export function readObject(definition: unknown, problems: Problems): Node {
  const origin = { text: "", placeOf: (_: number, path: string) => ({ file: `contract${path}` }) };
  return new Converter(origin, problems).convert(new Document(definition).contents, "", 0);
}

function tooLarge(place: Place): RowgateError {
  const message = `the contract is larger than ${LIMITS.contractBytes / 2 ** 20} MiB, with its aliases written out`;
  return new RowgateError({ message, hint: "Keep a long list of values in a table, and use `references`.", place });
}

function tooDeep(place: Place): RowgateError {
  return new RowgateError({ message: `the contract is nested more than ${LIMITS.contractDepth} levels deep`, place });
}

function textOf({ source, value }: Scalar): string {
  return source ?? String(value);
}

class Converter {
  private readonly anchors = new Map<string, { node: Node; size: number }>();
  /** About how long the contract would be without aliases. */
  private size = 0;

  constructor(
    private readonly origin: Origin,
    private readonly problems: Problems,
  ) {}

  convert(from: unknown, path: string, depth: number, inList = false): Node {
    const known = isAlias(from) || isScalar(from) || isSeq(from) || isMap(from);
    const place = this.origin.placeOf((known && from.range?.[0]) || 0, path);
    if (!known) return { kind: "scalar", value: null, place };
    if (depth > LIMITS.contractDepth) throw tooDeep(place);
    if (isAlias(from)) return this.recall(from.source, place);
    const sizeBefore = this.size;
    this.grow(isScalar(from) ? textOf(from).length + 1 : 1, place);
    let node: Node;
    if (isScalar(from)) node = this.scalar(from, place, inList);
    else if (isMap(from)) node = { kind: "map", entries: this.entries(from, path, depth + 1), place };
    else {
      const items = from.items.map((item, i) => this.convert(item, `${path}[${i}]`, depth + 1, true));
      node = { kind: "list", items, place };
    }
    if (from.anchor) this.anchors.set(from.anchor, { node, size: this.size - sizeBefore });
    return node;
  }

  /** YAML's reading of a scalar is kept only where it loses nothing, so `007` and `1.10` stay text. */
  private scalar(from: Scalar, place: Place, inList: boolean): Node {
    const [{ value }, text] = [from, textOf(from)];
    if (value === null && !inList) return { kind: "scalar", value, place };
    const lossless = (Number.isFinite(value) || typeof value === "boolean") && String(value) === text;
    const start = (from.range?.[0] ?? 0) + (from.type === "PLAIN" ? 0 : 1);
    const textStart =
      from.range && this.origin.text.startsWith(text, start) ? this.origin.placeOf(start, "") : undefined;
    const typed = typeof value === "number" || typeof value === "boolean" ? value : text;
    return { kind: "scalar", value: lossless ? typed : text, place, textStart };
  }

  private entries(from: YAMLMap, path: string, depth: number): Map<string, Entry> {
    const entries = new Map<string, Entry>();
    const written = new Set<string>();
    for (const pair of from.items) {
      const key = isScalar(pair.key) ? textOf(pair.key).normalize() : undefined;
      const { place } = this.convert(pair.key, `${path}.${key}`, depth);
      const node = this.convert(pair.value, `${path}.${key}`, depth);
      if (key === undefined) this.problems.add(place, "a key must be plain text", QUOTE_HINT);
      else if (key === "<<") this.merge(node, entries);
      else if (written.has(key)) this.problems.add(place, `${code(key)} is given twice`, "Remove one of the two.");
      else {
        written.add(key);
        entries.set(key, { key, place, node: pair.value === null ? { ...node, place } : node });
      }
    }
    return entries;
  }

  /** YAML's `<<: *shared`, in which the mapping's own keys win. */
  private merge(node: Node, entries: Map<string, Entry>): void {
    for (const shared of node.kind === "list" ? node.items : [node]) {
      if (shared.kind !== "map") this.problems.add(shared.place, "`<<` takes a mapping, as in `<<: *shared`");
      else for (const [key, entry] of shared.entries) if (!entries.has(key)) entries.set(key, entry);
    }
  }

  private recall(anchor: string, place: Place): Node {
    const found = this.anchors.get(anchor);
    if (!found) {
      const message = `the alias ${code(`*${anchor}`)} names nothing that ends before it`;
      throw new RowgateError({ message, hint: QUOTE_HINT, place });
    }
    this.grow(found.size, place);
    return found.node;
  }

  private grow(size: number, place: Place): void {
    this.size += size;
    if (this.size > LIMITS.contractBytes) throw tooLarge(place);
  }
}
