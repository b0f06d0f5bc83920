// Proposals as the YAML of a contract, each with its comment.

import { Document, Pair, Scalar, YAMLMap, YAMLSeq } from "yaml";
import type { Field } from "./field.ts";
import type { KeyProposal, Proposal } from "./proposal.ts";

export interface Setting {
  key: string;
  value: KeyProposal["value"];
  comment?: string;
}

export interface Outline {
  heading?: string[];
  settings: Setting[];
  proposals: readonly Proposal[];
  commentOn?(proposal: Proposal): string;
  noteOn?(field: Field): string | undefined;
}

/** A comment quotes users' text, which must not end it. */
function commentOf(text: string | undefined): string | undefined {
  return text ? ` ${text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ")}` : undefined;
}

function scalarOf(value: unknown): Scalar {
  const scalar = new Scalar(value);
  if (typeof value === "string" && /\p{Cc}/u.test(value)) scalar.type = Scalar.QUOTE_DOUBLE;
  else if (typeof value === "string" && /[\\{[]/.test(value)) scalar.type = Scalar.QUOTE_SINGLE;
  return scalar;
}

function mapOf(settings: readonly Setting[]): YAMLMap {
  const items = settings.map(({ key, value, comment }) => {
    const node =
      typeof value === "object"
        ? Object.assign(new YAMLSeq(), { items: value.map(scalarOf), flow: true })
        : scalarOf(value);
    return new Pair(new Scalar(key), Object.assign(node, { comment: commentOf(comment) }));
  });
  return Object.assign(new YAMLMap(), { items });
}

function settingsOf(proposal: Proposal, comment?: string): Setting[] {
  if ("key" in proposal) return [{ key: proposal.key, value: proposal.value, comment }];
  return [
    { key: "name", value: proposal.name },
    { key: "expect", value: proposal.expect, comment },
  ];
}

export function writeContract({ heading = [], settings, proposals, commentOn, noteOn }: Outline): string {
  const columns = new Map<Field, Setting[]>();
  const checks = new YAMLSeq();
  for (const proposal of proposals) {
    const own = settingsOf(proposal, commentOn?.(proposal));
    if ("expect" in proposal) checks.add(mapOf(own));
    else columns.set(proposal.field, [...(columns.get(proposal.field) ?? []), ...own]);
  }
  const items = [...columns].map(([field, own]) => {
    return new Pair(Object.assign(scalarOf(field.name), { commentBefore: commentOf(noteOn?.(field)) }), mapOf(own));
  });
  const top = mapOf(settings);
  const section = (key: string, node: YAMLMap | YAMLSeq) =>
    new Pair(Object.assign(new Scalar(key), { spaceBefore: true }), node);
  top.items.push(section("columns", Object.assign(new YAMLMap(), { items })));
  if (checks.items.length > 0) top.items.push(section("checks", checks));
  const document = new Document(top);
  document.commentBefore = heading.map(commentOf).join("\n") || null;
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** On one line, as it would be added to a contract's `columns` or `checks`. */
export function writeInline(first: Proposal, ...more: Proposal[]): string {
  const rules = Object.assign(mapOf([first, ...more].flatMap((proposal) => settingsOf(proposal))), { flow: true });
  const node =
    "key" in first ? Object.assign(new YAMLMap(), { items: [new Pair(scalarOf(first.field.name), rules)] }) : rules;
  return new Document(node)
    .toString({ lineWidth: 0 })
    .trim()
    .replace(/\[ (.*) \]/, "[$1]");
}
