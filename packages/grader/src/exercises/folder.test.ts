import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { examiner, exercise, TRACK } from "../../test/track.ts";
import { readExercises, verifyExercise } from "./index.ts";

/** A copy of an exercise, in which each named file is edited, or with `null` removed. */
function copyWith(edits, name = "1-mine") {
  const root = mkdtempSync(join(tmpdir(), "rowgate-test-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  cpSync(join(TRACK, "10-keep-first"), join(root, name), { recursive: true });
  for (const [file, edit] of Object.entries(edits)) {
    const path = join(root, name, file);
    if (edit === null) rmSync(path);
    else writeFileSync(path, typeof edit === "string" ? edit : edit(readFileSync(path, "utf8")));
  }
  return root;
}

describe("a teacher's folder", () => {
  it("reads the same when it was saved on Windows", () => {
    const saved = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    const folder = copyWith({ "exercise.yaml": saved, "brief.md": saved, "starter.yaml": saved }, "keep-first");
    expect(readExercises(folder)).toEqual([exercise("keep-first")]);
  });

  it.each([
    [
      { "exercise.yaml": (text) => text.replace("min_f1", "minf1") },
      /exercise.yaml:10 {2}`task`: Unrecognized key: "minf1"/,
    ],
    [
      { "exercise.yaml": (text) => text.replace("min_f1: 1", "min_f1: 90") },
      /exercise.yaml:10 {2}`task.min_f1`: Too big/,
    ],
    [{ "exercise.yaml": (text) => text.replace("signups", "signup") }, /there is no scenario or file `signup`/],
    [{ "exercise.yaml": "title: [" }, /exercise.yaml:1 {2}this is not YAML/],
    [{ "exercise.yaml": null }, /exercise.yaml {2}there is no such file/],
    [{ "brief.md": (text) => Buffer.from(`é${text}`, "latin1") }, /brief.md {2}this is not UTF-8 text/],
    [{ "solution.yaml": null }, /it needs one solution, and has 0/],
    [{ "starter.js": "" }, /it needs one starter, and has 2/],
  ])("is refused with the place of its fault: %#", (edits, message) => {
    expect(() => readExercises(copyWith(edits))).toThrow(message);
  });

  it("is unsound if its starter passes, its solution fails, or a near miss fails for another reason", async () => {
    const { starter, solution } = exercise("keep-first");
    const edits = { "starter.yaml": solution.source, "solution.yaml": starter.source };
    const misses = { "near-misses/no_name.yaml": starter.source, "near-misses/typo.js": "const = 1" };
    const { sound, entries } = await verifyExercise(readExercises(copyWith({ ...edits, ...misses }))[0], examiner, 1);
    expect(sound).toBe(false);
    expect(entries.filter(({ fault }) => fault).map(({ name, fault }) => `${name}: ${fault.split(":")[0]}`)).toEqual([
      "solution: it fails",
      "starter: it passes",
      "near miss no_name: it fails, but not for `no_name`",
      "near miss typo: it cannot run",
    ]);
  });
});
