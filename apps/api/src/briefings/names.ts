// The names that a model is shown. Any that could carry an instruction, or could be a cell's value, gets a stand-in.

/** One word or two, which leaves no room for a sentence. */
const PLAIN =
  /^(?:[a-z\d]{1,12}(?:[_.][a-z\d]{1,12})?|[A-Z\d]{1,12}(?:_[A-Z\d]{1,12})?|[A-Za-z][a-z\d]{0,11}[A-Z]?[a-z\d]{0,11})$/;
const STAND_IN = /^name_\d/;

export class Names {
  /** Each real name, by what the model is shown. */
  readonly shown = new Map<string, string>();
  readonly #standIns = new Map<string, string>();
  readonly #declared: ReadonlySet<string>;

  /** Only the `declared` names come from the contract. Any other is a file's header, which anyone may have written. */
  constructor(declared: Iterable<string>) {
    this.#declared = new Set(declared);
  }

  of(name: string): string {
    const isSafe = this.#declared.has(name) && name.length <= 24 && PLAIN.test(name) && !STAND_IN.test(name);
    if (isSafe) return this.own(name);
    const standIn = this.#standIns.get(name) ?? `name_${this.#standIns.size + 1}`;
    this.#standIns.set(name, standIn);
    return this.own(standIn, name);
  }

  /** A name that is safe as it stands. */
  own(shown: string, real = shown): string {
    this.shown.set(shown, real);
    return shown;
  }
}
