import { fieldsOf, isBatchRule, type MetricRule, type Rule } from "../contract/model.ts";
import * as decimal from "../values/decimal.ts";
import { describeSeconds } from "../values/duration.ts";
import { isTime } from "../values/types.ts";
import { printValue } from "../vector/print.ts";
import { code, listed, shorten } from "../wording.ts";
import {
  type Change,
  change,
  combined,
  DIFFERENT,
  type Effect,
  effectOf,
  gainOf,
  LOOSER,
  STRICTER,
  without,
} from "./change.ts";
import { diffAction, enforced, meaningOf, type Side } from "./side.ts";

/** A check, split into what it looks at and the limits that can move. */
interface Demand {
  rule: Rule;
  subject: string;
  /** Its condition on rows, if it has one. */
  where?: string;
  key: string[];
  min?: decimal.Decimal;
  max?: decimal.Decimal;
  words: string;
}

/** Checks are paired by name, and the rest by meaning, so that renaming one breaks nothing. */
export function diffChecks(old: Side, now: Side): Change[] {
  const [before, after] = [demandsOf(old), demandsOf(now)];
  const identity = ({ subject, where, key, min, max }: Demand) =>
    JSON.stringify([subject, where, key, ...[min, max].map((limit) => limit && decimal.print(limit))]);
  const added = new Set([...after.values()].filter(({ rule }) => !before.has(rule.id)));
  const byIdentity = new Map([...added].map((demand) => [identity(demand), demand]));
  const changes = [...before].flatMap(([id, was]) => {
    const twin = byIdentity.get(identity(was));
    const is = after.get(id) ?? (twin && added.delete(twin) ? twin : undefined);
    if (!is) return change(id, `the check is removed: ${was.words}`, enforced(LOOSER, was.rule.onFail, undefined));
    const effect = compare(was, is);
    const moved =
      effect &&
      change(id, `it is ${is.words}, and was ${was.words}`, enforced(effect, was.rule.onFail, is.rule.onFail));
    const renamed = is.rule.id === id ? [] : [change(id, `the check is renamed to ${code(is.rule.id)}`)];
    return [...renamed, ...(moved ? [moved] : []), ...diffAction(is.rule.id, was.rule.onFail, is.rule.onFail)];
  });
  for (const { rule, words } of added) {
    changes.push(change(rule.id, `the check is new: ${words}`, enforced(STRICTER, undefined, rule.onFail)));
  }
  return changes;
}

function compare(was: Demand, is: Demand): Effect | undefined {
  if (was.subject !== is.subject) return DIFFERENT;
  const keepsFirst = ({ rule }: Demand) => rule.kind === "unique" && rule.keepFirst;
  const effect = combined(
    effectOf(gainOf(was.min, is.min, (from, to) => decimal.compare(from, to))),
    effectOf(gainOf(was.max, is.max, (from, to) => decimal.compare(to, from))),
    // A longer key is a weaker promise.
    { breaks: without(is.key, was.key).length > 0, rejects: without(was.key, is.key).length > 0 },
    was.where === is.where ? {} : { breaks: is.where !== undefined, rejects: was.where !== undefined },
    { rejects: keepsFirst(was) && !keepsFirst(is) },
  );
  return effect.breaks || effect.rejects || keepsFirst(was) !== keepsFirst(is) ? effect : undefined;
}

function demandsOf(side: Side): Map<string, Demand> {
  const checks = side.contract.rules.filter((rule) => isBatchRule(rule) || rule.column === undefined);
  return new Map(checks.map((rule) => [rule.id, { rule, key: [], ...demandOf(rule, side) }]));
}

function demandOf(rule: Rule, side: Side): Pick<Demand, "subject" | "words"> & Partial<Demand> {
  const { names } = side;
  const shown = (source = "") => code(shorten(source.replace(/\s+/g, " ").trim()));
  const limited = (where: string | undefined) => (where ? ` where ${shown(where)}` : "");
  const over = "over" in rule && rule.over === "clean" ? " over the clean rows" : "";
  switch (rule.kind) {
    case "row":
      return { subject: meaningOf(rule.holds, side), words: shown(rule.source?.expect) + limited(rule.source?.where) };
    case "unique": {
      const key = rule.key.map(({ value }) => meaningOf(value, side)).sort();
      const words = `a key of ${listed(rule.key.map(({ name }) => code(name)))}${limited(rule.source?.where)}`;
      const where = rule.where && meaningOf(rule.where, side);
      return { subject: "unique", key, where, words: words + (rule.keepFirst ? ", keeping the first" : "") };
    }
    case "determined":
      return { subject: rule.id, words: rule.id };
    case "metric": {
      const { measure, min, max, vsAverage } = rule;
      const metric = "field" in measure ? `${measure.metric}(${names[measure.field]})` : measure.metric;
      const subject = `${code(metric)}${over}${vsAverage ? `, against its average of ${vsAverage},` : ""}`;
      const bounds = [min && `at least ${boundOf(min, rule, side)}`, max && `at most ${boundOf(max, rule, side)}`];
      return { subject, min, max, words: `${subject} ${bounds.filter(Boolean).join(" and ")}` };
    }
    case "freshness": {
      const subject = `the latest ${code(names[rule.field])}${over}`;
      const age = describeSeconds(decimal.toNumber(rule.maxAgeSeconds));
      return { subject, max: rule.maxAgeSeconds, words: `${subject} at most ${age} old` };
    }
    case "sql":
      return {
        subject: rule.sql.replace(/('[^']*')|\s+/g, (_, text) => text ?? " ").trim() + over,
        words: shown(rule.sql) + over,
      };
    case "reconcile": {
      const [key, sum] = [rule.key, rule.sum].map((fields) => fields.map((field) => code(names[field])).sort());
      const words = `agreement with ${code(rule.table)}${key.length + sum.length > 0 ? ` on ${listed([...key, ...sum])}` : ""}`;
      return { subject: JSON.stringify([rule.table, key, sum, rule.renamed]), words };
    }
  }
}

function boundOf(bound: decimal.Decimal, { measure, vsAverage }: MetricRule, { contract }: Side): string {
  if (vsAverage || measure.metric === "null_rate") return decimal.percentage(bound);
  const type =
    measure.metric === "min" || measure.metric === "max" ? fieldsOf(contract)[measure.field].type : "decimal";
  return printValue(bound, isTime(type) ? type : "decimal");
}
