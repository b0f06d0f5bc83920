import type { Design, Outlet, Step } from "./design.ts";

export interface Rows {
  good: number;
  bad: number;
}

export interface Day extends Rows {
  breaksOff: boolean;
}

export interface Outcome {
  published: Rows;
  quarantined: Rows;
  alerted: boolean;
}

export const NO_ROWS: Rows = { good: 0, bad: 0 };

export function isTooBad({ good, bad }: Rows): boolean {
  return bad > 0.05 * (good + bad);
}

/** Sends a day's rows along the wires. A signal is a delivery with no rows, and only `alert` acts on one. */
export function runDay(design: Design, day: Day): Outcome {
  const outcome = { published: NO_ROWS, quarantined: NO_ROWS, alerted: false };
  const signal = (outlet: Outlet) => {
    outcome.alerted ||= design.get(outlet)?.includes("alert") ?? false;
  };
  const send = (outlet: Outlet, rows: Rows) => {
    if (rows.good + rows.bad > 0) for (const step of design.get(outlet) ?? []) steps[step](rows);
  };
  const keep = (place: "published" | "quarantined", outlet: Outlet) => (rows: Rows) => {
    outcome[place] = { good: outcome[place].good + rows.good, bad: outcome[place].bad + rows.bad };
    send(outlet, rows);
  };

  const steps: Record<Step, (rows: Rows) => void> = {
    extract({ good, bad }) {
      const share = day.breaksOff ? 0.5 : 1;
      send("extract.rows", { good: Math.floor(good * share), bad: Math.floor(bad * share) });
      if (day.breaksOff) signal("extract.failed");
    },
    stage(rows) {
      if (!day.breaksOff) send("stage.rows", rows);
    },
    check(rows) {
      send("check.bad", { good: 0, bad: rows.bad });
      if (isTooBad(rows)) signal("check.blocked");
      else send("check.clean", { good: rows.good, bad: 0 });
    },
    quarantine: keep("quarantined", "quarantine.rows"),
    publish: keep("published", "publish.rows"),
    alert() {
      outcome.alerted = true;
    },
  };
  steps.extract(day);
  return outcome;
}
