// Finds each row's failures as columns of the row itself, so that no step needs rows to have an order or an id.

import type { DeterminedRule, UniqueRule } from "@rowgate/core";
import {
  anyOf,
  FIRST_COPY,
  IS_ERROR,
  isKeyed,
  type RowCheck,
  type RowTerms,
  setsAside,
  type Term,
  UNNUMBERED,
} from "@rowgate/core/sql";
import type { Session } from "./session.ts";
import { inSteps } from "./table.ts";

/** The names of the columns that a check's key has. */
interface Key {
  compared: string;
  parts: string[];
}

export class Notes {
  /** For each check that can fail: null where it does not, and otherwise what `wordFailures` takes for the row it repeats. */
  private readonly notes = new Map<RowCheck, string>();
  /** The rows, and all that has been joined to them. */
  private from = "";
  private joins = 0;

  private constructor(
    private readonly session: Session,
    private readonly checks: readonly RowCheck[],
    private readonly rows: RowTerms,
    private readonly isOrdered: boolean,
  ) {}

  /** `cells` is the view that the terms read. */
  static async of(session: Session, checks: readonly RowCheck[], rows: RowTerms, cells: string, isOrdered: boolean) {
    const notes = new Notes(session, checks, rows, isOrdered);
    const items = [...rows.terms].flatMap(([check, term]) => notes.mark(check, term));
    notes.from = await session.view(`select ${["*", ...items]} from ${cells}`);
    return notes;
  }

  private mark(check: RowCheck, { sql, fails }: Term): string[] {
    const [holds, error] = [this.nameOf(check, "holds"), this.nameOf(check, "fails")];
    const cases = [
      ...(fails ? [`when ${error} then ${IS_ERROR}L`] : []),
      ...(check.kind === "row" || check.kind === "type" ? [`when not ${holds} then ${FIRST_COPY}L`] : []),
    ];
    if (cases.length > 0) this.notes.set(check, `case ${cases.join(" ")} end`);
    return [
      `${sql} as ${holds}`,
      ...(fails ? [`${fails} as ${error}`] : []),
      ...(isKeyed(check) ? this.keyItems(check) : []),
    ];
  }

  /** `flagged` has a column `_row`, with each of its values once. */
  flag(check: RowCheck, flagged: string): void {
    const row = this.nameOf(check, "flagged");
    this.from += ` left join (select _row as ${row} from ${flagged}) on _row = ${row}`;
    this.notes.set(check, `if(${row} is null, null, ${FIRST_COPY}L)`);
  }

  /** Only keys are shuffled, and those of all rules in one pass. The few that repeat are then joined to the rows. */
  async compareKeys(): Promise<void> {
    const uniques = this.rows.uniques();
    const votes = this.checks.filter((check) => check.kind === "determined");
    const copies = uniques.filter(({ keepFirst }) => !keepFirst);
    if (votes.length + copies.length > 0) {
      const tallies = await this.tally([...votes, ...copies]);
      for (const rule of votes) this.noteOutvoted(rule, tallies);
      for (const rule of copies) {
        const first = this.join(rule, `${tallies} where ${this.keyOf(rule).compared}`);
        this.add(
          rule,
          first.found,
          this.isOrdered ? `if(${first.row} = _row, ${FIRST_COPY}, ${first.row})` : UNNUMBERED,
        );
      }
    }
    let deciding = this.from;
    for (const rule of uniques.filter(({ keepFirst }) => keepFirst)) {
      const { compared, parts } = this.keyOf(rule);
      const kept = `select ${parts}, min(if(${this.isSetAside()}, null, _row)) as _first from ${deciding}`;
      const repeated = await this.session.holdKeys(`${kept} where ${compared} group by ${parts} having count(*) > 1`);
      const first = this.join(rule, repeated);
      this.add(rule, `_row > ${first.row}`, first.row);
      if (setsAside(rule)) deciding = this.from;
    }
  }

  /**
   * The rows, with `_aside` and two lists that are null when empty. `_failed` has each failure's check and note,
   * and `_unknown` the checks that were not evaluated. A check is its position in the plan.
   */
  judged(): string {
    const listOf = (entries: [when: string, text: string][]) => {
      const all = entries.map(([when, text]) => `if(${when}, ${text}, null)`);
      return `if(${anyOf(entries.map(([when]) => when)) ?? "false"}, concat_ws(',', ${all.join(", ") || "''"}), null)`;
    };
    const failed = this.checks.flatMap((check, index): [string, string][] => {
      const note = this.notes.get(check);
      return note === undefined ? [] : [[`${note} is not null`, `concat('${index} ', ${note})`]];
    });
    const unknown = [...this.rows.terms].map(([check, { fails }]): [string, string] => [
      `(${this.nameOf(check, "holds")} is null${fails ? ` and not ${this.nameOf(check, "fails")}` : ""})`,
      `'${this.checks.indexOf(check)}'`,
    ]);
    return inSteps(this.from, [
      [`${listOf(failed)} as _failed`, `${listOf(unknown)} as _unknown`, `${this.isSetAside()} as _aside`],
    ]);
  }

  private tally(rules: (UniqueRule | DeterminedRule)[]): Promise<string> {
    const keys = rules.map((rule) => this.keyOf(rule));
    const sets = keys.map(({ compared, parts }) => [compared, ...parts]);
    const wanted = keys.map(({ compared }, i) =>
      rules[i].kind === "unique" ? `(${compared} and _size > 1)` : compared,
    );
    const groups = sets.length > 1 ? `grouping sets (${sets.map((set) => `(${set})`)})` : sets[0];
    const counts = `select ${sets.flat()}, count(*) as _size${this.isOrdered ? ", min(_row)" : ", 0L"} as _first from ${this.from} group by ${groups}`;
    return this.session.holdKeys(`select * from (${counts}) where ${wanted.join(" or ")}`);
  }

  private noteOutvoted(rule: DeterminedRule, tallies: string): void {
    const { compared, parts } = this.keyOf(rule);
    const [group, vote] = parts;
    const all = `select *, sum(_size) over (partition by ${group}) as _all from ${tallies} where ${compared}`;
    const winner = this.join(rule, `(${all}) where _size * 2 > _all and _size < _all`, 1);
    this.add(rule, `${vote} <> ${winner.parts[1]}`, this.isOrdered ? winner.row : UNNUMBERED);
  }

  /** Gives each compared row the line of `lines` that has the first `matched` parts of its key. */
  private join(rule: UniqueRule | DeterminedRule, lines: string, matched = Infinity) {
    const key = this.keyOf(rule);
    const own = `_join_${this.joins++}`;
    const [row, parts] = [`${own}_row`, key.parts.map((_, i) => `${own}_${i}`)];
    const items = [...key.parts.map((part, i) => `${part} as ${parts[i]}`), `_first as ${row}`, `true as ${own}`];
    const equal = key.parts.slice(0, matched).map((part, i) => `${part} <=> ${parts[i]}`);
    const on = [key.compared, ...equal].join(" and ");
    this.from += ` left join (select ${items} from ${lines}) on ${on}`;
    return { found: own, row, parts };
  }

  private add(rule: RowCheck, condition: string, note: string | number): void {
    this.notes.set(rule, `if(${condition}, ${note}, ${this.notes.get(rule) ?? "null"})`);
  }

  private isSetAside(): string {
    return (
      anyOf([...this.notes].map(([check, note]) => (setsAside(check) ? `${note} is not null` : undefined))) ?? "false"
    );
  }

  private keyItems(rule: UniqueRule | DeterminedRule): string[] {
    const [sql, names] = [this.rows.keyOf(rule), this.keyOf(rule)];
    return [`${sql.compared} as ${names.compared}`, ...sql.parts.map((part, i) => `${part} as ${names.parts[i]}`)];
  }

  private keyOf(rule: UniqueRule | DeterminedRule): Key {
    return { compared: this.nameOf(rule, "compared"), parts: rule.key.map((_, i) => this.nameOf(rule, `key_${i}`)) };
  }

  private nameOf(check: RowCheck, what: string): string {
    return `_check_${this.checks.indexOf(check)}_${what}`;
  }
}
