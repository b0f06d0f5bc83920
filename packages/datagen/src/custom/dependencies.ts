import type { DeterminedRule, Value } from "@rowgate/core";
import { columnsOf } from "@rowgate/core/tree";
import type { Random } from "../random/random.ts";
import type { Draft } from "./draft.ts";
import { keyOf } from "./interpret.ts";

/** The rows that share a value of the determining column. */
interface Group {
  name: Value;
  value: Value;
  /** The rows that have `value`, less those that do not. */
  lead: number;
  /** What its first row had in each column that determines another. */
  causes: (Value | null)[];
}

/** A row starts a group less often as there are more, so that 1,000 rows make about 130 and a million 4,500. */
const EASY_GROUPS = 10;
/** After one more has strayed, more than half must still agree. */
const SAFE_LEAD = 2;

class Dependency {
  readonly group: number;
  readonly own: number;
  readonly groups: Group[] = [];
  private readonly byName = new Map<string, Group>();

  constructor(readonly rule: DeterminedRule) {
    [this.group, this.own] = rule.key.map(({ value }) => columnsOf(value)[0]);
  }

  groupOf(draft: Draft): Group | undefined {
    const name = draft.cell(this.group);
    return name === null ? undefined : this.byName.get(keyOf(name));
  }

  /** A row that lacks either value has none. */
  voteOf(draft: Draft): Pick<Group, "name" | "value"> | undefined {
    const [name, value] = [draft.cell(this.group), draft.cell(this.own)];
    return name === null || value === null ? undefined : { name, value };
  }

  found(draft: Draft, all: readonly Dependency[]): void {
    const vote = this.voteOf(draft);
    if (!vote || this.groupOf(draft)) return;
    const group = { ...vote, lead: 0, causes: all.map((each) => draft.cell(each.group)) };
    this.groups.push(group);
    this.byName.set(keyOf(vote.name), group);
  }
}

const same = (a: Value, b: Value) => keyOf(a) === keyOf(b);

/** The groups of a contract's `determined_by` rules. A group's value is its first, and never loses its majority. */
export class Dependencies {
  private readonly all: Dependency[];

  constructor(
    rules: readonly DeterminedRule[],
    private readonly random: Random,
  ) {
    this.all = rules.map((rule) => new Dependency(rule));
  }

  /** Gives a row its groups' values, but for the rule under which it `strays`. False if no group can spare a row. */
  arrange(draft: Draft, { joins, strays }: { joins: boolean; strays?: DeterminedRule }): boolean {
    const { all, random } = this;
    for (const { group, groups } of joins ? all : []) {
      if (draft.cell(group) === null || random.below(EASY_GROUPS + groups.length) < EASY_GROUPS) continue;
      draft.set(group, random.pick(groups).name);
    }
    const broken = all.find(({ rule }) => rule === strays);
    if (broken && !this.stray(draft, broken)) return false;
    // A zip gives a city, which gives a state: each pass settles one more link of a chain.
    for (let pass = 0, isMoving = true; isMoving && pass < all.length; pass++) {
      isMoving = false;
      for (const each of all) {
        const [group, vote] = [each.groupOf(draft), each.voteOf(draft)];
        if (each === broken || !group || !vote || same(vote.value, group.value)) continue;
        draft.set(each.own, group.value);
        isMoving = true;
      }
    }
    return true;
  }

  /** It takes another group's value, which looks right anywhere but here. */
  private stray(draft: Draft, { group, own, groups }: Dependency): boolean {
    const safe = groups.filter(({ lead }) => lead >= SAFE_LEAD);
    if (safe.length === 0) return false;
    const [joined, other] = [this.random.pick(safe), this.random.pick(groups)];
    // To be in a city, a row needs one of that city's zips.
    for (const [i, each] of this.all.entries()) if (each.group !== own) draft.set(each.group, joined.causes[i]);
    draft.locked.add(group);
    if (!same(other.value, joined.value)) draft.set(own, other.value);
    return true;
  }

  /** A rule under which the row does not vote as ordered. Its `twin` is not yet counted, and may start a group. */
  objectorTo(draft: Draft, { strays, twin }: { strays?: DeterminedRule; twin?: Draft }): DeterminedRule | undefined {
    return this.all.find((each) => {
      const [group, vote] = [each.groupOf(draft), each.voteOf(draft)];
      if (each.rule === strays) return !group || !vote || group.lead < SAFE_LEAD || same(vote.value, group.value);
      const usual = group ?? (twin && each.voteOf(twin));
      return vote && usual && same(vote.name, usual.name) && !same(vote.value, usual.value);
    })?.rule;
  }

  /** Settles the values of a row's groups, without counting the row. */
  found(draft: Draft): void {
    for (const each of this.all) each.found(draft, this.all);
  }

  count(draft: Draft): void {
    this.found(draft);
    for (const each of this.all) {
      const [group, vote] = [each.groupOf(draft), each.voteOf(draft)];
      if (group && vote) group.lead += same(vote.value, group.value) ? 1 : -1;
    }
  }
}
