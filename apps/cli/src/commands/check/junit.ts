// A run as JUnit XML, which most CI systems show as a page of tests.

import { closeSync, mkdirSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { attempt } from "@rowgate/connectors";
import { type CheckResult, type Report, RowgateError } from "@rowgate/core";
import { describeEffect } from "@rowgate/core/report-words";
import { printableLines } from "../../terminal/printable.ts";
import { detailsOf } from "./rules.ts";

interface Case {
  name: string;
  /** Nothing for a test that passed. */
  tag?: "failure" | "error" | "skipped" | "system-out";
  message?: string;
  details?: string[];
}

/** The file says that the run failed until it has ended, so a killed run never leaves an earlier one's result. */
export async function withJunit(path: string, run: () => Promise<Report>): Promise<void> {
  const write = (xml: string) =>
    attempt(`cannot write ${path}`, () => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, xml);
    });
  const unfinished = (message: string) => suiteOf("rowgate", [{ name: "check", tag: "error", message }], 0);
  if (attempt(`cannot write ${path}`, () => holdsOtherData(path))) {
    const hint = "Give `--junit` a file of its own, such as junit.xml.";
    throw new RowgateError({ message: `${path} is not a JUnit report, and is not overwritten`, hint });
  }
  write(unfinished("the run did not finish"));
  const { dataset, checks, duration_ms } = await run().catch((error) => {
    if (error instanceof RowgateError) write(unfinished(error.message));
    throw error;
  });
  write(suiteOf(dataset, checks.map(caseOf), duration_ms / 1000));
}

/** A slip such as `--junit orders.csv` must not cost the batch, its contract or a companion table. */
function holdsOtherData(path: string): boolean {
  const found = statSync(path, { throwIfNoEntry: false });
  return found?.isFile() === true && found.size > 0 && !/\.xml$/i.test(path) && !startsAsXml(path);
}

function startsAsXml(path: string): boolean {
  const [file, start] = [openSync(path, "r"), Buffer.alloc(5)];
  readSync(file, start);
  closeSync(file);
  return start.toString() === "<?xml";
}

/** JUnit has no warnings, so a rule that only warns passes, and says what it found in its output. */
function caseOf(check: CheckResult): Case {
  const { id: name, outcome, message } = check;
  if (outcome === "passed") return { name };
  if (outcome === "skipped") return { name, tag: "skipped", message };
  const details = [`It ${describeEffect(check)}.`, ...detailsOf(check)];
  if (outcome === "error") return { name, tag: "error", message, details };
  return check.on_fail === "warn" ? { name, tag: "system-out", details } : { name, tag: "failure", message, details };
}

function suiteOf(suite: string, cases: readonly Case[], time: number): string {
  const count = (tag: Case["tag"]) => cases.filter((each) => each.tag === tag).length;
  const totals = { tests: cases.length, failures: count("failure"), errors: count("error"), time };
  const lines = cases.map(({ name, tag, message, details = [] }) => {
    const start = `    <testcase${attributes({ classname: suite, name })}`;
    if (!tag) return `${start}/>`;
    return `${start}>\n      <${tag}${attributes({ message })}>${details.map(escaped).join("\n")}</${tag}>\n    </testcase>`;
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: "rowgate", ...totals })}>`,
    `  <testsuite${attributes({ name: suite, ...totals, skipped: count("skipped") })}>`,
    ...lines,
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}

function attributes(values: Record<string, string | number | undefined>): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return given.map(([key, value]) => ` ${key}="${escaped(String(value))}"`).join("");
}

/** XML has no way to write a control code, U+FFFE or U+FFFF. */
function escaped(text: string): string {
  return printableLines(text)
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"\n]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
