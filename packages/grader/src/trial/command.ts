import { existsSync } from "node:fs";
import { open, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { scratchFolder } from "@rowgate/connectors/scratch";
import { RowgateError } from "@rowgate/core";
import { CONTRACT_FILE, filesOf } from "@rowgate/datagen";
import { parseFlagged } from "../files/flagged.ts";
import { readText } from "../files/text.ts";
import { runShell, shellWord } from "./shell.ts";
import type { Validator } from "./trial.ts";

const MOST_SECONDS = 86_400;

export interface CommandOptions {
  /** The seconds that one batch may take: 300 by default. */
  timeout?: number;
}

export function secondsOf({ timeout = 300 }: CommandOptions): number {
  if (timeout > 0 && timeout <= MOST_SECONDS) return timeout;
  throw new RowgateError({ message: `\`timeout\` must be above 0 and at most ${MOST_SECONDS} seconds` });
}

/** A placeholder, with the quotes that a careful user puts around it, or around a path that it starts. */
const PLACEHOLDER = /(["']?)\{(batch|flagged|contract|folder)\}(\1?)/g;
const STANDARD_ERROR = 2;

function filledIn(command: string, paths: Record<string, string>): string {
  return command.replace(PLACEHOLDER, (_, opening: string, name: string, closing: string) => {
    const word = shellWord(paths[name]);
    if (word === paths[name]) return opening + word + closing;
    // The word has quotes of its own, so the user's are needed only for what follows it.
    return closing ? word : word + opening;
  });
}

/**
 * A shell command as a validator. It reads `{batch}`, and writes the bad rows to `{flagged}` or, if it does not name
 * that, to its standard output. The truth is never on disk, but the command has all the rights of this process.
 */
export function commandValidator(command: string, options: CommandOptions = {}): Validator {
  if (!/\{(batch|folder)\}/.test(command)) {
    const hint = "Put it where the batch's path goes, as in 'python validate.py {batch} {flagged}'.";
    throw new RowgateError({ message: "the command does not name `{batch}`", hint });
  }
  const seconds = secondsOf(options);
  const prints = !command.includes("{flagged}");

  return async (challenge, signal) => {
    const folder = scratchFolder();
    const [batch, contract, flagged] = [challenge.name, CONTRACT_FILE, "flagged.out.csv"].map((file) =>
      join(folder, file),
    );
    try {
      await writeFile(contract, challenge.contract);
      for (const { name, content } of filesOf(challenge)) await writeFile(join(folder, name), content);
      const printed = prints ? await open(flagged, "w") : undefined;
      const limits = { output: printed?.fd ?? STANDARD_ERROR, seconds, signal };
      await runShell(filledIn(command, { batch, contract, flagged, folder }), limits).finally(() => printed?.close());
      if (!existsSync(flagged)) {
        const hint = "It must write the file even when no row is bad: then the header `row` alone.";
        throw new RowgateError({ message: "the command did not write `{flagged}`", hint });
      }
      const text = await readText(flagged);
      if (prints && text.trim() === "") {
        const hint = "Print the header `row` even when no row is bad, or name the file that it writes as `{flagged}`.";
        throw new RowgateError({ message: "the command printed nothing", hint });
      }
      return parseFlagged(text, prints ? "the command's output" : "{flagged}", challenge.rows);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  };
}
