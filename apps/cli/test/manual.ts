// Reads the examples out of the manual, so that tests can run them.

import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, scratch } from "./built.ts";

/** The text of each block of `page` that is fenced as `language`. */
export function blocksOf(page, language) {
  const markdown = readFileSync(join(ROOT, page), "utf8");
  return [...markdown.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, "gms"))].map(([, block]) => block);
}

/** Each `$ command` in the `console` blocks of `page`, with the output that is shown below it. */
export function commandsOf(page) {
  const steps = blocksOf(page, "console").flatMap((block) => block.split(/^\$ /m).slice(1));
  return steps.map((step) => /^(?<command>[^\n]*)\n(?<output>.*)$/s.exec(step).groups);
}

/** A scratch folder with a copy of examples/, as the root of a checkout has. */
export function withExamples(bin) {
  const place = scratch({}, bin);
  cpSync(join(ROOT, "examples"), place.path("examples"), { recursive: true });
  return place;
}
