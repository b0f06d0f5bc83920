import { RowgateError } from "../problem.ts";
import { code } from "../wording.ts";

export interface Token {
  kind: "number" | "text" | "name" | "word" | "symbol" | "end";
  /** Without its quotes, if it has any. */
  text: string;
  offset: number;
}

/** A problem at a position inside an expression's text. */
export class ExpressionError extends RowgateError {
  readonly offset: number;

  constructor(offset: number, message: string, hint?: string) {
    super({ message, hint });
    this.offset = offset;
  }
}

const SHAPES: [Token["kind"], RegExp][] = [
  ["number", /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy],
  ["text", /'[^']*(?:''[^']*)*'/y],
  ["name", /"[^"]*(?:""[^"]*)*"/y],
  ["symbol", /<>|!=|==|<=|>=|\|\||[-+*/%=<>(),]/y],
  // Compiling Unicode's classes takes a millisecond, which a contract in ASCII need not pay.
  ["word", /[a-zA-Z_]\w*(?:\.\w+)*(?![\w.\x80-\uffff])/y],
  ["word", /[\p{L}_][\p{L}\p{M}\p{N}_]*(?:\.[\p{L}\p{M}\p{N}_]+)*/uy],
];
const SPACE_AND_COMMENTS = /(?:\s|--.*)*/y;
const SAME_SYMBOL: Record<string, string> = { "!=": "<>", "==": "=" };

const HINTS = [
  ["&|!", "Write `and`, `or` and `not`, as in SQL."],
  ["‘’“”`[", "Text takes straight single quotes, and a name straight double ones. A list takes round brackets."],
];

function matchAt(shape: RegExp, source: string, offset: number): string {
  shape.lastIndex = offset;
  return shape.exec(source)?.[0] ?? "";
}

export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  let offset = matchAt(SPACE_AND_COMMENTS, source, 0).length;
  while (offset < source.length) {
    const shape = SHAPES.find(([, pattern]) => matchAt(pattern, source, offset));
    if (!shape) throw unexpected(source[offset], offset);
    const [kind] = shape;
    const written = matchAt(shape[1], source, offset);
    const quoted = kind === "text" || kind === "name";
    const text = quoted ? written.slice(1, -1).replaceAll(written[0].repeat(2), written[0]) : written;
    tokens.push({ kind, offset, text: kind === "symbol" ? (SAME_SYMBOL[text] ?? text) : text });
    offset += written.length;
    offset += matchAt(SPACE_AND_COMMENTS, source, offset).length;
  }
  return [...tokens, { kind: "end", text: "", offset }];
}

function unexpected(character: string, offset: number): ExpressionError {
  if (`'"`.includes(character)) return new ExpressionError(offset, "this quote is never closed");
  const hint = HINTS.find(([characters]) => characters.includes(character))?.[1];
  return new ExpressionError(offset, `unexpected ${code(character)}`, hint);
}
