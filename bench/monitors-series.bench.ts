// The volume and null rate monitors on generated years with known incidents, beside the usual rule of three sigma.

import { type Batch, replay, type Signal } from "@rowgate/core/monitors";
import { printTable } from "./measure.js";
import { bell, DAY, Random, START, share, uniform } from "./monitors/draws.ts";

const SERIES = 100;
const DAYS = 365;
const FIRST_SCORED = 28;
const INCIDENT_CHANCE = 0.03;

interface Day {
  batch: Batch;
  value: number;
  incident: boolean;
}

const daysOf = (random: Random, make: (day: number, incident: boolean) => Omit<Day, "incident">): Day[] =>
  Array.from({ length: DAYS }, (_, day) => {
    const incident = day >= FIRST_SCORED && random.chance(INCIDENT_CHANCE);
    return { ...make(day, incident), incident };
  });

function volumes(random: Random): Day[] {
  const [size, noise] = [10 ** uniform(random, 2, 6), uniform(random, 0.02, 0.15)];
  const [weekend, growth] = [uniform(random, 0.25, 1), uniform(random, -0.001, 0.002)];
  return daysOf(random, (day, incident) => {
    const usual = size * (day % 7 < 5 ? 1 : weekend) * Math.exp(growth * day + noise * bell(random));
    const rows = Math.round(usual * (incident ? random.pick([0, 2, uniform(random, 0.1, 0.65)]) : 1));
    return { batch: { at: START + day * DAY, rows, published: true }, value: rows };
  });
}

function nullRates(random: Random): Day[] {
  const rows = Math.round(10 ** uniform(random, 2.7, 5));
  const [usual, noise] = [Math.max(0, uniform(random, -0.04, 0.2)), uniform(random, 0.02, 0.15)];
  return daysOf(random, (day, incident) => {
    const rate = usual * Math.exp(noise * bell(random)) + (incident ? uniform(random, 0.03, 0.3) : 0);
    const nulls = Math.max(0, Math.round(rows * rate + Math.sqrt(rows * rate * (1 - rate)) * bell(random)));
    const column = { name: "c", type: "string", origin: "contract", nulls, invalid: 0, distinct: 0 } as const;
    const profile = { rows, cleanRows: rows, header: ["c"], columns: [column], measured: [] };
    return { batch: { at: START + day * DAY, rows, published: true, profile }, value: nulls / rows };
  });
}

const RULES: Record<string, (days: Day[], signal: Signal) => boolean[]> = {
  Rowgate(days, signal) {
    const batches = days.map(({ batch }) => batch);
    return replay(batches, {}).map(({ findings }) => findings.some((finding) => finding.signal === signal));
  },
  "3 sigma of the last 28 days": (days) =>
    days.map(({ value }, day) => {
      const past = days.slice(Math.max(0, day - 28), day).map((earlier) => earlier.value);
      const mean = past.reduce((total, each) => total + each, 0) / past.length;
      const squares = past.reduce((total, each) => total + (each - mean) ** 2, 0);
      return (value - mean) ** 2 > (9 * squares) / (past.length - 1);
    }),
};

const results = [];
for (const [signal, generate] of [
  ["volume", volumes],
  ["null_rate", nullRates],
] as const) {
  const random = Random.from(signal);
  const all = Array.from({ length: SERIES }, () => generate(random));
  const incidents = all.flat().filter(({ incident }) => incident).length;
  for (const [name, rule] of Object.entries(RULES)) {
    const alarms = all.flatMap((days) => {
      const alarming = rule(days, signal);
      return days.filter((_, day) => day >= FIRST_SCORED && alarming[day]);
    });
    const right = alarms.filter(({ incident }) => incident).length;
    results.push({
      Signal: `\`${signal}\``,
      Rule: name,
      "Incidents found": share(right, incidents),
      "Clean batches with an alarm": share(alarms.length - right, SERIES * (DAYS - FIRST_SCORED) - incidents),
      F1: ((2 * right) / (alarms.length + incidents)).toFixed(2),
    });
  }
}
printTable(results);
