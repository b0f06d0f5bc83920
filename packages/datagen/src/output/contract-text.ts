// Edits a contract as text, so that its comments and spellings stay as their author wrote them.

import type { Rule } from "@rowgate/core";
import { type Document, isMap, isScalar, isSeq, type Pair, parseDocument, visit, type YAMLMap } from "yaml";

function edited(text: string, edit: (document: Document) => void): string {
  // With this schema every scalar is text, so `007` and `1.10` are written back as they were.
  const document = parseDocument(text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"), { schema: "failsafe" });
  writeOutAliases(document);
  edit(document);
  return document.toString({ lineWidth: 0, flowCollectionPadding: true }).replace(/^(?:\s*\n)+/, "");
}

/** An edit to a node that is shared would reach every place that names it. */
function writeOutAliases(document: Document): void {
  visit(document, {
    Alias(_, alias) {
      const copy = alias.resolve(document)?.clone();
      return isMap(copy) || isSeq(copy) || isScalar(copy) ? Object.assign(copy, { anchor: undefined }) : undefined;
    },
  });
  visit(document, {
    Map(_, map) {
      map.items = pairsOf(map);
    },
  });
}

/** With `<<` merged, in which a mapping's own keys win. */
function pairsOf(map: YAMLMap): Pair[] {
  const pairs = new Map<string, Pair>();
  for (const pair of map.items) {
    if (String(pair.key) !== "<<") pairs.set(String(pair.key), pair);
    else {
      const merged = (isSeq(pair.value) ? pair.value.items : [pair.value]).filter(isMap).flatMap(pairsOf);
      for (const other of merged) if (!pairs.has(String(other.key))) pairs.set(String(other.key), other);
    }
  }
  return [...pairs.values()];
}

/** Sets what lets a generated batch be read and published. `companions` are paths by name. */
export function fittedContract(text: string, maxQuarantined: string, companions: [string, string][]): string {
  return edited(text, (document) => {
    const { contents } = document;
    if (!isMap(contents)) return;
    for (const key of ["max_quarantined", "with", "encoding"]) contents.delete(key);
    const added = [document.createPair("max_quarantined", maxQuarantined)];
    if (companions.length > 0) added.push(document.createPair("with", new Map(companions)));
    contents.items.splice(1 + contents.items.findIndex(({ key }) => String(key) === "dataset"), 0, ...added);
  });
}

/** Such a check may name tables that are not generated, and without them the gate cannot run at all. */
export function readsTables({ kind }: Rule): boolean {
  return kind === "sql" || kind === "reconcile";
}

/**
 * Makes `block` into `quarantine`, which sets the same rows aside, lets the `waived` rules only warn, and leaves out
 * the checks that read tables.
 */
export function softenedContract(text: string, rules: readonly Rule[], waived: ReadonlySet<string>): string {
  const actionOf = ({ id, onFail }: Rule) => (waived.has(id) ? "warn" : onFail.replace("block", "quarantine"));
  return edited(text, (document) => {
    visit(document, {
      Scalar(key, scalar, path) {
        const isAction = path.slice(-3).some((above) => "key" in above && String(above.key) === "on_fail");
        if (key === "value" && isAction && scalar.value === "block") scalar.value = "quarantine";
      },
    });
    const checks = document.get("checks");
    const named = new Map((isSeq(checks) ? checks.items : []).filter(isMap).map((check) => [check.get("name"), check]));
    for (const { id, column } of rules.filter((rule) => waived.has(rule.id))) {
      const check = named.get(id);
      if (check) check.set("on_fail", "warn");
      else {
        const own = rules.filter((rule) => rule.column === column && !named.has(rule.id));
        const actions = new Map(own.map((rule) => [rule.id.slice(`${column}.`.length), actionOf(rule)]));
        document.setIn(["columns", column, "on_fail"], document.createNode(actions, { flow: true }));
      }
    }
    const leftOut = new Set<unknown>(rules.filter(readsTables).map(({ id }) => named.get(id)));
    if (isSeq(checks)) checks.items = checks.items.filter((check) => !leftOut.has(check));
  });
}
