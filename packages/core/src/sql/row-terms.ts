// What each check says of one row, before rows are compared. Every engine that works in SQL starts from these.

import type { Contract, DeterminedRule, UniqueRule } from "../contract/model.ts";
import { columnsRead, isKeyed, type RowCheck, setsAside } from "../engine/checklist.ts";
import { columnsOf, type Expression } from "../expression/tree.ts";
import { code } from "../wording.ts";
import { Inexpressible } from "./dialect.ts";
import type { Printer } from "./printer.ts";
import { anyOf, choice, strict, type Term, unless } from "./term.ts";

export class RowTerms {
  /** True, false or null as the check is. One that holds for every row has none. */
  readonly terms = new Map<RowCheck, Term>();

  constructor(
    private readonly printer: Printer,
    private readonly contract: Contract,
    private readonly checks: readonly RowCheck[],
    /** For each column whose cells may not be of its type, the condition that one is not. */
    private readonly rejected: readonly (string | undefined)[] = [],
  ) {
    for (const check of checks) {
      const term = naming(check.id, () => this.termOf(check));
      if (term) this.terms.set(check, term);
    }
  }

  /** The parts of a key, and the condition that a row is compared by them. */
  keyOf(rule: UniqueRule | DeterminedRule): { parts: string[]; compared: string } {
    const parts = rule.key.map(({ value }) => this.printer.print(value).sql);
    const holding = [this.hasKey(rule), ...(rule.where ? [this.printer.print(rule.where)] : [])];
    const compared = holding.map(({ sql }) => sql).join(" and ");
    return { parts, compared: unless(this.readsRejected(columnsRead(rule, this.contract)), compared) };
  }

  /** In the order to settle them, since the first copy that is kept is one that no other rule sets aside. */
  uniques(): UniqueRule[] {
    const uniques = this.checks.filter((check) => check.kind === "unique");
    const keeping = uniques.filter(({ keepFirst }) => keepFirst);
    const [deciding, warning] = [keeping.filter(setsAside), keeping.filter((rule) => !setsAside(rule))];
    if (deciding.length < 2) return [...uniques.filter(({ keepFirst }) => !keepFirst), ...deciding, ...warning];
    const [a, b] = deciding.map(({ id }) => code(id));
    throw new Inexpressible(`${a} and ${b} both keep a first copy, and each depends on the other`);
  }

  /** A derived value, which also fails where it reads a cell of another type. */
  valueOf(tree: Expression): Term {
    const [term, rejected] = [this.printer.print(tree), this.readsRejected(columnsOf(tree))];
    return { ...term, sql: unless(rejected, term.sql), fails: anyOf([rejected, term.fails]) };
  }

  private termOf(check: RowCheck): Term | undefined {
    const rejected = this.readsRejected(columnsRead(check, this.contract));
    if (check.kind === "type") return rejected === undefined ? undefined : { sql: `(not ${rejected})`, places: 0 };
    const masked = ({ sql, fails }: Term): Term => {
      return {
        sql: unless(rejected, sql),
        fails: fails && rejected ? `(not ${rejected} and ${fails})` : fails,
        places: 0,
      };
    };
    if (check.kind === "row") return masked(this.printer.print(check.holds));
    if (isKeyed(check)) {
      // A row outside `where` passes.
      const [keyed, where] = [this.hasKey(check), check.where && this.printer.print(check.where)];
      return masked(where ? choice(where, keyed, strict(`(not ${where.sql})`, [where])) : keyed);
    }
    if (check.kind !== "derive") return undefined;
    const { fails } = masked(this.printer.print(this.contract.derived[check.index].value));
    return fails === undefined ? undefined : { sql: unless(fails, "true"), fails, places: 0 };
  }

  /** Unknown for a key that is wholly missing. */
  private hasKey({ key }: Pick<UniqueRule, "key">): Term {
    const parts = key.map(({ value }) => this.printer.print(value));
    const { sql, fails } = strict(`(${parts.map((part) => `${part.sql} is not null`).join(" or ")})`, parts);
    return { sql: unless(fails, `nullif(${sql}, false)`), fails, places: 0 };
  }

  private readsRejected(columns: number[]): string | undefined {
    return anyOf(columns.map((column) => this.rejected[column]));
  }
}

function naming<Result>(id: string, print: () => Result): Result {
  try {
    return print();
  } catch (error) {
    throw error instanceof Inexpressible ? new Inexpressible(`in ${code(id)}, ${error.message}`) : error;
  }
}
