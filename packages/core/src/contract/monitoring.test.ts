import { expect, it } from "vitest";
import { monitorOf } from "../monitors/settings.ts";
import { parseContract } from "./load.ts";

const load = (keys) =>
  parseContract(`dataset: t\ncolumns: { n: { type: integer, pii: true }, d: { type: date } }\n${keys}`, "t");
const check = (keys) => `checks: [{ name: c, ${keys} }]`;

it.each([
  ["{ every: 1h30m }", { everySeconds: 5400 }],
  ["{ ready_by: 7:05 }", { readyBy: 425, timeZone: "UTC", days: ["sun", "mon", "tue", "wed", "thu", "fri", "sat"] }],
  [
    "{ ready_by: '00:00', time_zone: Asia/Kolkata, days: [fri] }",
    { readyBy: 0, timeZone: "Asia/Kolkata", days: ["fri"] },
  ],
])("reads the sla %s", (written, sla) => {
  expect(load(`sla: ${written}`).sla).toEqual(sla);
});

it("gives each monitor its own settings, and the others the defaults", () => {
  const contract = load("monitors: { volume: off, schema: { sensitivity: low, ignore: [extra] } }");
  expect(monitorOf(contract, "volume")).toEqual({ action: "off", sensitivity: "normal", ignore: [] });
  expect(monitorOf(contract, "schema")).toEqual({ action: "show", sensitivity: "low", ignore: ["extra"] });
  expect(monitorOf(contract, "null_rate")).toEqual({ action: "show", sensitivity: "normal", ignore: [] });
});

it("reads the bounds of `vs_average` as multiples, even for a rate", () => {
  const [rule] = load(check("metric: null_rate(n), vs_average: 7, min: 50%, max: 200%")).rules;
  expect(rule).toMatchObject({ vsAverage: 7, min: { units: 50n, scale: 2 }, max: { units: 200n, scale: 2 } });
});

it.each([
  ["sla: 1h", "`sla` must be a mapping"],
  ["sla: {}", "`ready_by` is missing"],
  ["sla: { ready_by: 7am }", '"7am" is not a time of day'],
  ["sla: { ready_by: '24:00' }", '"24:00" is not a time of day'],
  ["sla: { ready_by: '07:00', time_zone: Asia/Nowhere }", "is not the name of a time zone"],
  ["sla: { ready_by: '07:00', time_zone: BST }", "is not the name of a time zone"],
  ["sla: { ready_by: '07:00', timezone: UTC }", "Did you mean `time_zone`?"],
  ["sla: { ready_by: '07:00', days: [] }", "`days` cannot be empty"],
  ["sla: { every: 0m }", "must be longer than no time"],
  ["sla: { every: 1h, days: [mon] }", "`days` cannot go with `every`"],
  ["monitors: { volum: block }", "Did you mean `volume`?"],
  ["monitors: { volume: blok }", "Did you mean `block`?"],
  ["monitors: { volume: { ignore: [n] } }", "`volume` watches no column"],
  [check("metric: row_count, vs_average: 7, min: 50"), '"50" is not a percentage of the average'],
  [check("metric: row_count, vs_average: 57, min: 50%"), "from 1 to 56"],
  [check("metric: sum(n), vs_average: 7, min: 50%"), "history keeps no `sum` of a `pii` column"],
  [check("metric: max(d), vs_average: 7, min: 50%"), "a date has no percentage"],
])("refuses %s", (keys, message) => {
  expect(() => load(keys)).toThrow(message);
});
