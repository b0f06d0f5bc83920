// A model costs time and money, so it is asked once for a run, however many people look.

import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Report } from "@rowgate/core";
import { keptPath } from "../runs/kept-files.ts";
import { MINUTE } from "../time.ts";
import { makeFolder } from "../workspace/folder.ts";
import { factsOf } from "./facts.ts";
import { ground, type Written } from "./grounding.ts";
import { INSTRUCTIONS } from "./prompt.ts";
import type { Provider } from "./provider.ts";

const MOST_AT_ONCE = 4;

/** By the file that would keep the reply. A fault stays here for a minute, and then the model is asked again. */
const recent = new Map<string, Promise<Written>>();
let waiting = 0;

export async function writtenBy(provider: Provider, report: Report, home: string): Promise<Written> {
  const { facts, names } = factsOf(report);
  const prompt = JSON.stringify(facts);
  const question = JSON.stringify([provider.url, provider.model, INSTRUCTIONS, prompt]);
  const file = `briefing-${createHash("sha256").update(question).digest("hex").slice(0, 16)}.txt`;
  const path = keptPath(home, report.id, file);

  const kept = ground(await readFile(path, "utf8").catch(() => ""), facts, names);
  if ("bullets" in kept) return kept;

  async function write(): Promise<Written> {
    const answer = await (await import("./ask.ts")).ask(provider, INSTRUCTIONS, prompt);
    if ("fault" in answer) return answer;
    const written = ground(answer.reply, facts, names);
    if ("bullets" in written) await writeFile(join(makeFolder(home, "kept", report.id), file), answer.reply);
    return written;
  }
  return recent.get(path) ?? remember(path, write);
}

async function remember(path: string, write: () => Promise<Written>): Promise<Written> {
  if (waiting >= MOST_AT_ONCE) return { fault: "is busy with other runs" };
  waiting++;
  const written = write().finally(() => {
    waiting--;
    setTimeout(() => recent.delete(path), MINUTE).unref();
  });
  recent.set(path, written);
  return written;
}
