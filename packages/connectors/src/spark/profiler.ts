// Spark compiles no part of a query that has an aggregate with an object for its state. So those have a query apart.

import { SPARK } from "@rowgate/core/sql";
import type { Profiler } from "../sql/profile.ts";
import { type Batch, IS_CLEAN, sumOf } from "./batch.ts";
import type { Session } from "./session.ts";
import { inSteps } from "./table.ts";

export function profilerOf(session: Session, batch: Batch): Profiler {
  /** Each such aggregate, and the columns that it needs, which a compiled step below it computes. */
  const apart = new Map<string, string[]>();
  const setApart = (aggregate: string, ...columns: string[]) => {
    apart.set(aggregate, columns);
    return aggregate;
  };
  return {
    dialect: SPARK,
    async select(items, from) {
      const [objects, plain] = [true, false].map((isApart) => items.filter((item) => apart.has(item) === isApart));
      if (objects.length === 0) return session.select(items, from);
      const columns = objects.flatMap((item) => apart.get(item) ?? []);
      const [[ofObjects], [ofPlain]] = await Promise.all([
        session.select(objects, inSteps(from, [columns])),
        session.select(plain, from),
      ]);
      return [items.map((item) => (apart.has(item) ? ofObjects : ofPlain).shift() ?? null)];
    },
    table: batch.from,
    rows: batch.count,
    isClean: IS_CLEAN,
    isSampled: (oneIn) => `rand(1) * ${oneIn} < 1`,
    variety: (value) =>
      setApart(
        `hll_sketch_estimate(hll_sketch_agg(${value}_hash))`,
        `if(${value} is null, null, xxhash64(${value})) as ${value}_hash`,
      ),
    estimate: (count) => count,
    sum: sumOf,
    sample: (value) =>
      setApart(
        `concat_ws(' ', collect_list(${value}_text))`,
        `if(is_sampled, string(${value}), null) as ${value}_text`,
      ),
  };
}
