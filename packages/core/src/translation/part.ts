import type { Node } from "../contract/document.ts";
import { isBlank, plain } from "../contract/section.ts";
import { suggest } from "../names.ts";
import { type Place, RowgateError } from "../problem.ts";
import { code, shorten } from "../wording.ts";

/** A part of another format's file. Asking for a shape that it lacks throws a `RowgateError` at its place. */
export class Part {
  constructor(
    private readonly node: Node,
    readonly key = "the file",
  ) {}

  get place(): Place {
    return this.node.place;
  }

  get kind(): Node["kind"] {
    return this.node.kind;
  }

  get value(): unknown {
    return plain(this.node);
  }

  /** A list keeps `null` as text, and only its lack of quotes tells it from `'null'`. */
  get isNull(): boolean {
    const { node } = this;
    if (node.kind !== "scalar") return false;
    return /^(null|~)$/i.test(String(node.value)) && node.textStart?.column === node.place.column;
  }

  /** A key with no value is as good as absent. */
  get(key: string): Part | undefined {
    if (this.node.kind !== "map") throw this.refusal(`${code(this.key)} must be a mapping`);
    const node = this.node.entries.get(key)?.node;
    return node && !isBlank(node) ? new Part(node, key) : undefined;
  }

  need(key: string): Part {
    const part = this.get(key);
    if (!part) throw this.refusal(`${code(key)} is missing`);
    return part;
  }

  entries(): Part[] {
    if (this.node.kind !== "map") throw this.refusal(`${code(this.key)} must be a mapping`);
    return [...this.node.entries.values()].map(({ key, node }) => new Part(node, key));
  }

  /** One value stands for a list of itself. */
  items(): Part[] {
    return this.node.kind === "list" ? this.node.items.map((item) => new Part(item, this.key)) : [this];
  }

  list(key: string): Part[] {
    return this.get(key)?.items() ?? [];
  }

  text(): string {
    if (this.node.kind !== "scalar" || this.node.value === null) throw this.refusal(`${code(this.key)} must be text`);
    return String(this.node.value);
  }

  texts(): string[] {
    return this.items().map((item) => item.text());
  }

  /** As it is written, so that no digit is lost. */
  number(): string {
    if (isNumeral(this.text())) return this.text();
    throw this.refusal(`${code(this.key)} must be a number`);
  }

  flag(key: string): boolean | undefined {
    const part = this.get(key);
    if (!part) return undefined;
    if (/^(true|yes|false|no)$/i.test(part.text())) return /^[ty]/i.test(part.text());
    throw part.refusal(`${code(key)} must be \`true\` or \`false\``);
  }

  /** The entry of `choices` that its text names. */
  among<Choice>(choices: Record<string, Choice>, text = this.text()): Choice {
    if (Object.hasOwn(choices, text)) return choices[text];
    throw this.refusal(`${code(this.key)} cannot be ${code(shorten(text))}`, suggest(text, Object.keys(choices)));
  }

  /** A misspelt key would drop its rule without a word. `known` is separated by white space. */
  allowOnly(known: string): void {
    const keys = known.trim().split(/\s+/);
    const other = this.entries().find(({ key }) => !keys.includes(key));
    if (other) throw other.refusal(`unknown key ${code(shorten(other.key))}`, suggest(other.key, keys));
  }

  refusal(message: string, hint?: string): RowgateError {
    return new RowgateError({ message, hint, place: this.place });
  }
}

export function isNumeral(text: string): boolean {
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text);
}
