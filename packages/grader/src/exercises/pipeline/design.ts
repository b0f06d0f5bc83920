// A pipeline's design: for each output of a step, the steps that it is wired to.

import { code, listed, RowgateError, suggest } from "@rowgate/core";
import * as z from "zod/mini";
import { SOURCE_FILES } from "../model.ts";
import { readYaml } from "../yaml.ts";

export const STEPS = [
  { name: "extract", about: "Reads the day's rows from the source", outputs: ["rows", "failed"] },
  { name: "stage", about: "Holds rows until all of them have come", outputs: ["rows"] },
  { name: "check", about: "Sorts rows, and blocks if over 5% are bad", outputs: ["clean", "bad", "blocked"] },
  { name: "quarantine", about: "Keeps rows for someone to mend", outputs: ["rows"] },
  { name: "publish", about: "Shows rows to everyone", outputs: ["rows"] },
  { name: "alert", about: "Wakes the person on call", outputs: [] },
] as const;

type StepOf<Step> = Step extends (typeof STEPS)[number] ? `${Step["name"]}.${Step["outputs"][number]}` : never;
export type Step = (typeof STEPS)[number]["name"];
export type Outlet = StepOf<(typeof STEPS)[number]>;
export type Design = ReadonlyMap<string, readonly Step[]>;

const OUTLETS = STEPS.flatMap(({ name, outputs }) => outputs.map((output) => `${name}.${output}`));
const TARGETS = STEPS.map(({ name }) => name).filter((name) => name !== "extract");

const wiresSchema = z.record(z.string(), z.union([z.null(), z.string(), z.array(z.string())]), {
  error: "a design has a line for each output, such as `extract.rows: [stage]`",
});

function oneOf<Name extends string>(names: readonly Name[], given: string, what: string): Name {
  const found = names.find((name) => name === given);
  if (found) return found;
  const hint = suggest(given, names) ?? `Use ${listed(names.map(code), "or")}.`;
  throw new RowgateError({ message: `${code(given.slice(0, 80))} is not ${what}`, hint });
}

function refuseLoops(design: Design, trail: readonly Step[]): void {
  for (const step of [...design].flatMap(([outlet, steps]) => (outlet.startsWith(`${trail.at(-1)}.`) ? steps : []))) {
    if (!trail.includes(step)) refuseLoops(design, [...trail, step]);
    else {
      const message = `the wires go round in a circle: ${[...trail.slice(trail.indexOf(step)), step].join(" → ")}`;
      throw new RowgateError({ message, hint: "Rows would never come to rest. Remove one of those wires." });
    }
  }
}

export function parseDesign(source: string): Design {
  const wires = Object.entries(readYaml(source, SOURCE_FILES.pipeline, wiresSchema));
  const design = new Map(
    wires.map(([outlet, steps]) => [
      oneOf(OUTLETS, outlet, "an output"),
      [...new Set([steps ?? []].flat())].map((step) => oneOf(TARGETS, step, "a step that takes a wire")),
    ]),
  );
  refuseLoops(design, ["extract"]);
  return design;
}
