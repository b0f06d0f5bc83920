import { type Contract, code, grouped, listed, quote, RowgateError } from "@rowgate/core";
import { dayNumber, isRealDate } from "@rowgate/core/values";
import type { Recipe } from "./batch.ts";
import { BATCH_FORMATS, type BatchFormat, isScenario, MOST_DAYS, MOST_DIRT, MOST_ROWS, SCENARIOS } from "./choices.ts";
import { freshSeed, Random, type Seed } from "./random/random.ts";

/** A scenario's name, or a contract. */
export type Subject = string | Contract;

export interface BatchOptions {
  /** 1,000 by default. */
  rows?: number;
  /** A fresh one of 128 bits by default. */
  seed?: Seed;
  /** The scenario's own by default. */
  format?: BatchFormat;
  /** Scales the rate of every defect: 1 by default, and 0 for a clean batch. */
  dirt?: number;
}

export interface HistoryOptions extends BatchOptions {
  days: number;
  /** The date of the last batch, as YYYY-MM-DD. */
  end?: string;
}

export function wholeNumber(name: string, value: number, most: number): number {
  if (Number.isInteger(value) && value >= 1 && value <= most) return value;
  throw new RowgateError({ message: `${code(name)} must be a whole number from 1 to ${grouped(most)}` });
}

/** Faker is loaded here, and so only by a program that generates. */
async function recipeFor(subject: Subject, format?: BatchFormat): Promise<Recipe> {
  if (typeof subject !== "string") {
    if (!Array.isArray(subject?.rules)) {
      const hint = "Pass a contract through `loadContract` first.";
      throw new RowgateError({ message: "this is neither a scenario's name nor a loaded contract", hint });
    }
    const { customRecipe } = await import("./custom/recipe.ts");
    return customRecipe(subject, format ?? "csv");
  }
  if (isScenario(subject)) return (await import("./scenarios/registry.ts")).RECIPES[subject]();
  const hint = `Use ${listed(Object.keys(SCENARIOS).map(code), "or")}, or else a contract.`;
  throw new RowgateError({ message: `there is no scenario ${quote(subject)}`, hint });
}

export async function settingsOf(
  subject: Subject,
  { rows = 1000, seed = freshSeed(), format, dirt = 1 }: BatchOptions,
) {
  wholeNumber("rows", rows, MOST_ROWS);
  if (!(dirt >= 0 && dirt <= MOST_DIRT)) throw new RowgateError({ message: `\`dirt\` must be from 0 to ${MOST_DIRT}` });
  if (format !== undefined && !BATCH_FORMATS.includes(format)) {
    throw new RowgateError({ message: `cannot generate the format ${quote(format)}`, hint: "Use `csv` or `jsonl`." });
  }
  if (typeof seed === "number" && !Number.isSafeInteger(seed)) {
    const hint = "Pass a long seed as text or a BigInt, so that none of it is lost.";
    throw new RowgateError({ message: `the seed ${seed} is not a whole number that JavaScript holds exactly`, hint });
  }
  const recipe = await recipeFor(subject, format);
  return { recipe, rows, dirt, seed: String(seed), random: Random.from(seed), format: format ?? recipe.format };
}

export function spanOf({ days, end = "2026-06-30" }: HistoryOptions): { days: number; end: number } {
  const [year, month, day] = /^\d{4}-\d\d-\d\d$/.test(end) ? end.split("-").map(Number) : [0, 0, 0];
  if (!isRealDate(year, month, day) || year < 1990 || year > 2099) {
    const hint = "Give one from 1990 to 2099, as in 2026-06-30.";
    throw new RowgateError({ message: `${quote(end)} is not a date for a history to end on`, hint });
  }
  return { days: wholeNumber("days", days, MOST_DAYS), end: dayNumber(year, month, day) };
}
