import { existsSync } from "node:fs";
import type { Report } from "@rowgate/core";
import { describeEffect, failuresOf } from "@rowgate/core/report-words";
import type { Annotation } from "../../terminal/annotations.ts";
import { detailsOf } from "./rules.ts";

/** One for each rule that failed, at its first example, and worst first: GitHub shows only ten of a level. */
export function annotationsOf({ dataset, checks, monitors = [], source: read }: Report, source: string): Annotation[] {
  const file = read.files === undefined && existsSync(source) ? source : undefined;
  const hasLines = !read.compression && /^(csv|tsv|jsonl?)$/.test(read.format);
  const failures = failuresOf(checks).map(
    (check): Annotation => ({
      level: check.on_fail === "block" ? "error" : "warning",
      title: `${dataset}: ${check.id} ${describeEffect(check)}`,
      message: detailsOf(check).join("\n"),
      file,
      line: hasLines ? check.examples.at(0)?.line : undefined,
    }),
  );
  const findings = monitors.map(
    ({ signal, message }): Annotation => ({ level: "notice", title: `${dataset}: ${signal}`, message }),
  );
  return [...failures, ...findings];
}
