// The statements that find each row's failures. They read a view `_cells`, of `_row` and the contract's columns.

import type { Contract, DeterminedRule, Rule, UniqueRule } from "../contract/model.ts";
import { type RowCheck, setsAside } from "../engine/checklist.ts";
import { code } from "../wording.ts";
import { type Dialect, Inexpressible } from "./dialect.ts";
import { inGroups } from "./groups.ts";
import type { Printer } from "./printer.ts";
import { RowTerms } from "./row-terms.ts";
import { anyOf, unless } from "./term.ts";

export interface Statement {
  purpose: string;
  sql: string;
}

/** A `_marks` column is true, false or null as its rule is. One with this ending says if that null is an error. */
const FAILS = " fails";

export function select(items: readonly string[], ...clauses: string[]): string {
  return [`select\n  ${items.join(",\n  ")}`, ...clauses].join("\n");
}

/** A table has no malformed record, and a typed column no cell of another type, so those two hold with no SQL. */
export function hasSql({ kind }: RowCheck | Rule): boolean {
  return ["malformed", "type", "derive", "row", "unique", "determined"].includes(kind);
}

export class Verdicts {
  private readonly rows: RowTerms;
  private readonly terms: RowTerms["terms"];

  constructor(
    private readonly dialect: Dialect,
    printer: Printer,
    contract: Contract,
    private readonly checks: readonly RowCheck[],
  ) {
    const other = checks.find((check) => !hasSql(check));
    if (other) throw new Inexpressible(`${code(other.id)} is not printed as SQL`);
    this.rows = new RowTerms(printer, contract, checks);
    this.terms = this.rows.terms;
  }

  /** They leave the table `_failures`. */
  statements(): Statement[] {
    const votes = this.checks.filter((check) => check.kind === "determined").map((rule) => this.outvoted(rule));
    return [this.marks(), this.failures(), ...votes, ...this.rows.uniques().map((rule) => this.copies(rule))];
  }

  /** Queries of one row each. Side by side, they count for each check the rows in which it was unknown. */
  unknowns(): string[] {
    return inGroups(this.checks).map((group) => {
      return `select ${group.map((check, i) => `${this.countUnknown(check)} as c${i}`)} from _marks group by ()`;
    });
  }

  private countUnknown(check: RowCheck): string {
    const term = this.terms.get(check);
    if (!term) return "0";
    const [value, fails] = [check.id, check.id + FAILS].map(this.dialect.identifier);
    return `count(case when ${value} is null${term.fails ? ` and not ${fails}` : ""} then 1 end)`;
  }

  /** Of `_failures`. */
  isSetAside(): string {
    const warning = this.checks.filter((check) => !setsAside(check)).map(({ id }) => this.dialect.text(id));
    return warning.length > 0 ? `rule not in (${warning.join(", ")})` : "true";
  }

  private marks(): Statement {
    const { identifier } = this.dialect;
    const items = [...this.terms].flatMap(([{ id }, { sql, fails }]) => [
      `${sql} as ${identifier(id)}`,
      ...(fails ? [`${fails} as ${identifier(id + FAILS)}`] : []),
    ]);
    const notable = [...this.terms.keys()].map(({ id }) => `${identifier(id)} is not true`).join("\n  or ");
    const all = select(["_row", ...items], "from _cells");
    return {
      purpose: "The rows that some rule finds false, unknown or impossible to compute.",
      sql: `create temporary table _marks as\nwith judged as (${all})\nselect * from judged\nwhere ${notable || "false"}`,
    };
  }

  private failures(): Statement {
    const { identifier, text, types } = this.dialect;
    const none = `select _row, '' as rule, false as is_error, cast(null as ${types.integer}) as repeats from _marks where false`;
    const each = [...this.terms].flatMap(([{ id, kind }, { fails }]) => {
      const [value, error] = [identifier(id), fails && identifier(id + FAILS)];
      const broken = anyOf([kind === "row" ? `not ${value}` : undefined, error]);
      if (!broken) return [];
      const sql = `select _row, ${text(id)}, ${error ?? "false"}, null from marks where ${broken}`;
      return { sql, reads: error ? [value, error] : [value] };
    });
    const groups = inGroups(each).map((group) => {
      const marks = `select _row, ${group.flatMap(({ reads }) => reads).join(", ")} from _marks`;
      return `(with marks as materialized (${marks})\n${group.map(({ sql }) => sql).join("\nunion all ")})`;
    });
    return {
      purpose: "A line for each rule that a row fails. One that is unknown passes.",
      sql: `create temporary table _failures as\n${[none, ...groups].join("\nunion all ")}`,
    };
  }

  private outvoted(rule: DeterminedRule): Statement {
    const { parts, compared } = this.rows.keyOf(rule);
    const [group, vote] = parts;
    const sql = [
      "insert into _failures",
      `with ballots as (select _row, ${group} as party, ${vote} as vote from _cells where ${compared}),`,
      "tallies as (",
      "  select party, vote, min(_row) as first_row, count(*) as votes, sum(count(*)) over (partition by party) as size",
      "  from ballots group by party, vote)",
      `select _row, ${this.dialect.text(rule.id)}, false, first_row from ballots join tallies on ballots.party = tallies.party`,
      "where votes * 2 > size and ballots.vote <> tallies.vote",
    ];
    return { purpose: "The values that differ from more than half of their group.", sql: sql.join("\n") };
  }

  private copies(rule: UniqueRule): Statement {
    const { parts, compared } = this.rows.keyOf(rule);
    const names = parts.map((_, i) => `key_${i + 1}`);
    const values = parts.map((sql, i) => `${sql} as ${names[i]}`);
    const hash = `hash(${names.join(", ")})`;
    const isSetAside = `_row in (select _row from _failures where ${this.isSetAside()})`;
    const sql = [
      "insert into _failures",
      `with keys as not materialized (select _row, ${values.join(", ")} from _cells where ${compared}),`,
      // Sorting hashes takes half the memory of grouping keys, and less time. Only keys that share one are compared.
      `hashes as (select ${hash} as hash from keys),`,
      "shared as (select hash from hashes qualify hash = lag(hash) over (order by hash)),",
      "copies as (",
      `  select _row, count(*) over same as size, min(${rule.keepFirst ? unless(`(${isSetAside})`, "_row") : "_row"}) over same as kept`,
      `  from keys where ${hash} in (select hash from shared) window same as (partition by ${names.join(", ")}))`,
      `select _row, ${this.dialect.text(rule.id)}, false, nullif(kept, _row) from copies where ${rule.keepFirst ? "_row > kept" : "size > 1"}`,
    ];
    const which = rule.keepFirst
      ? "The copies of a key after the first that is not set aside."
      : "Every copy of a key.";
    return { purpose: which, sql: sql.join("\n") };
  }
}
