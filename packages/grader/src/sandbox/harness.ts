// The scripts that run inside the sandbox, around a learner's code. That code can change whatever they use, so
// nothing that they return is trusted.

import * as z from "zod/mini";

/** Takes `print`, the one function that reaches outside. It answers whether there is room for more. */
export const PRELUDE = `(print) => {
  const show = (value) => {
    if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
    try {
      return JSON.stringify(value, (_, part) => (part instanceof Set || part instanceof Map ? [...part] : part));
    } catch {
      return String(value);
    }
  };
  let hasRoom = true;
  const log = (...values) => {
    if (hasRoom) hasRoom = print(values.map(show).join(" ").slice(0, 100000));
  };
  globalThis.console = { log, info: log, warn: log, error: log, debug: log, table: log };
  globalThis.module = { exports: {} };
  globalThis.exports = module.exports;
}`;

/** Takes the records and the companion tables as JSON, and gives an `answerSchema` as JSON. */
export const HARNESS = `(input) => {
  const { records, tables } = JSON.parse(input);
  const { exports } = globalThis.module;
  const whole = typeof validateBatch === "function" ? validateBatch : exports.validateBatch;
  const single = typeof validate === "function" ? validate : (exports.validate ?? exports.default ?? exports);
  const nameOf = (value) =>
    value instanceof Promise ? "a promise" : value === undefined ? "nothing" : String(JSON.stringify(value)).slice(0, 60);
  const inWords = (reason) => String(typeof reason === "string" ? reason : JSON.stringify(reason)).slice(0, 200);
  const flag = (reasons, index) => (reasons.length > 0 ? [[index, reasons.slice(0, 5).map(inWords)]] : []);

  function answer() {
    if (typeof whole === "function") {
      const count = records.length;
      const given = whole(records, tables);
      const list = given instanceof Set ? [...given] : given;
      if (!Array.isArray(list)) return { from: "validateBatch", returned: nameOf(given) };
      if (list.length === count && list.every(Array.isArray)) return { flagged: list.flatMap(flag) };
      const stray = list.findIndex((index) => !Number.isInteger(index) || index < 0 || index >= count);
      if (stray >= 0) return { from: "validateBatch", returned: "a list with " + nameOf(list[stray]) + " in it" };
      return { flagged: [...new Set(list)].map((index) => [index, []]) };
    }
    if (typeof single !== "function") return { undefined: true };
    const flagged = [];
    for (const [index, record] of records.entries()) {
      const reasons = single(record, tables);
      if (!Array.isArray(reasons)) return { from: "validate", returned: nameOf(reasons) };
      flagged.push(...flag(reasons, index));
    }
    return { flagged };
  }
  return JSON.stringify(answer());
}`;

const short = z.string().check(z.maxLength(200));

export const answerSchema = z.union([
  z.object({ flagged: z.array(z.tuple([z.int(), z.array(short).check(z.maxLength(5))])) }),
  z.object({ from: z.enum(["validate", "validateBatch"]), returned: short }),
  z.object({ undefined: z.literal(true) }),
]);
