import { Command } from "@commander-js/extra-typings";
import { nonEmpty, wholeNumber } from "../../flags.ts";
import { serverOption } from "../../history.ts";

const AFTER_FLAGS = `
Exit status of submit and verify:
  0  passed
  1  failed
  2  it could not run

Examples:
  $ rowgate exercise start keep-first first
  $ rowgate exercise submit first

  Check your own exercises, and offer them to a class
  $ rowgate exercise verify my-exercises
  $ rowgate serve --exercises my-exercises`;

const work = () => import("./run.ts");

/** Says whose course it is, and where. `start` keeps that in the folder, for the commands that follow. */
const ofCourse = (name: string) =>
  new Command(name)
    .option("--exercises <folder>", "add a teacher's exercises", nonEmpty)
    .addOption(serverOption())
    .option("--name <name>", "your name, where no token gives one", nonEmpty)
    .option("--json", "print it as JSON");

const inFolder = (name: string) =>
  new Command(name)
    .argument("[folder]", "the folder that `start` made", nonEmpty, ".")
    .option("--json", "print it as JSON");

const list = ofCourse("list")
  .description("list the exercises, and which you have passed (the default)")
  .action(async (flags) => (await work()).list(flags));

const start = ofCourse("start")
  .description("write an exercise's brief, starter and sample into a folder")
  .argument("<slug>", "its name in the list", nonEmpty)
  .argument("[folder]", "where to write it (default: the slug)", nonEmpty)
  .action(async (slug, folder, flags) => (await work()).start(slug, folder ?? slug, flags));

const hint = inFolder("hint")
  .description("show one more of the three hints")
  .action(async (folder, { json }) => (await work()).hint(folder, json));

const submit = inFolder("submit")
  .description("run your answer on fresh data")
  .action(async (folder, { json }) => (await work()).submit(folder, json));

const solution = inFolder("solution")
  .description("print the solution, once you have passed")
  .option("--give-up", "print it before that, and leave the exercise's leaderboard")
  .action(async (folder, flags) => (await work()).solution(folder, flags));

const progress = ofCourse("progress")
  .description("show who has passed what")
  .action(async (flags) => (await work()).progress(flags));

const verify = new Command("verify")
  .description("prove that each solution passes, and that each starter and near miss fails")
  .argument("[folder]", "an exercise, or a folder of them (default: Rowgate's own)", nonEmpty)
  .option("--seeds <count>", "how often to run each", wholeNumber(1, 1000), 5)
  .option("--json", "print the result as JSON")
  .action(async (folder, flags) => (await import("./verify.ts")).verify(folder, flags));

export type CourseFlags = ReturnType<typeof list.opts>;

export const exerciseCommand = new Command("exercise")
  .summary("learn to check data, with graded exercises")
  .description("Each exercise teaches one idea and grades your answer on fresh data. It needs no network.")
  .addCommand(list, { isDefault: true })
  .addCommand(start)
  .addCommand(hint)
  .addCommand(submit)
  .addCommand(solution)
  .addCommand(progress)
  .addCommand(verify)
  .addHelpText("after", AFTER_FLAGS);
