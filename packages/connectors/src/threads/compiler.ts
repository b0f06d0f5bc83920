// Node 20's V8 has no middle tier, so each thread sends some 200 functions through its slowest compiler, which takes
// as long as checking a million rows. Only about 30 are worth it. Flags hold for a whole process, and so are set only
// in one that is Rowgate's own.

const USUAL_BUDGET = "--interrupt-budget=67584";

const FLAGS = {
  /** A small batch is done before any of its code would be compiled. */
  brief: "--interrupt-budget=2000000",
  /** Every busy loop is entered again within a millisecond, so none needs a second copy to enter it halfway. */
  starting: `--no-use-osr --no-turbo-loop-peeling ${USUAL_BUDGET}`,
  /** The busy loops are compiled by now. What else runs must run for longer, and takes less of its callees along. */
  warm: "--use-osr --interrupt-budget=500000 --max-inlined-bytecode-size-cumulative=300",
  /** The second pass has busy code of its own. */
  writing: `--use-osr ${USUAL_BUDGET}`,
};

export type Phase = keyof typeof FLAGS;

export const BRIEF_BYTES = 2 ** 18;

/** By then a thread has read some 100 chunks. */
export const TASKS_TO_WARM_UP = 5;

export function guideCompiler(phase: Phase): void {
  if (process.versions.v8.startsWith("11.")) process.getBuiltinModule("node:v8").setFlagsFromString(FLAGS[phase]);
}
