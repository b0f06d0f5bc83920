import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { defineContract } from "@rowgate/core";
import { describe, expect, it, onTestFinished } from "vitest";
import { gateFile } from "../gate-file.ts";
import { scratchFolder, scratchName, sweep } from "./scratch.ts";
import { inTurn } from "./turn.ts";
import { WorkFolder } from "./work-folder.ts";

const DEAD = spawnSync(process.execPath, ["-v"]).pid;
const contract = defineContract({ dataset: "d", columns: { id: {} } });

function folder() {
  const path = scratchFolder();
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

/** A file as a process that differs from this one in these ways would have named it. */
function leave(parent, { ending, minutesAgo = 0, ...owner }) {
  const [prefix, machine, pid, start, rest] = scratchName(ending).split("-");
  const path = join(parent, Object.values({ prefix, machine, pid, start, ...owner, rest }).join("-"));
  const time = new Date(Date.now() - minutesAgo * 60_000);
  writeFileSync(path, "");
  utimesSync(path, time, time);
  return path;
}

describe("a sweep", () => {
  it.each([
    ["this process", {}, true],
    ["another that lives", { pid: process.ppid, minutesAgo: 3000 }, true],
    ["a dead one", { pid: DEAD }, false],
    ["an earlier one with this id, as in a container", { start: 1 }, false],
    ["another machine's, whatever its id is here", { machine: "other", pid: DEAD }, true],
    ["another machine's, two days ago", { machine: "other", minutesAgo: 3000 }, false],
  ])("judges the file of %s", (_, owner, stays) => {
    const path = leave(folder(), owner);
    sweep(dirname(path));
    expect(existsSync(path)).toBe(stays);
  });

  it("is made by a run that fails, too", async () => {
    const out = folder();
    leave(out, { pid: DEAD });
    await expect(gateFile(join(out, "absent.csv"), { contract, out })).rejects.toThrow("absent.csv");
    expect(readdirSync(out)).toEqual([]);
  });
});

describe("a work folder", () => {
  it("is private in the system's temporary folder, and goes when it is closed", () => {
    const work = WorkFolder.open();
    work.temporary();
    expect(statSync(work.path).mode & 0o777).toBe(0o700);
    work.close();
    expect(existsSync(work.path)).toBe(false);
  });

  it("outlasts the failure of the run that made it", () => {
    const out = join(folder(), "new");
    const [failing, other] = [WorkFolder.open(out), WorkFolder.open(out)];
    failing.close();
    expect(existsSync(other.temporary().path)).toBe(true);
    other.close();
  });
});

describe("a turn", () => {
  it("is had by one at a time", async () => {
    const [out, steps] = [folder(), []];
    const work = async () => {
      steps.push("in");
      await setTimeout(2);
      steps.push("out");
    };
    await Promise.all(Array.from({ length: 8 }, () => inTurn(out, undefined, work)));
    expect(steps).toEqual(Array(8).fill(["in", "out"]).flat());
    expect(readdirSync(out)).toEqual([]);
  });

  it.each([
    ["a dead process", { pid: DEAD }, "had"],
    ["another machine", { machine: "other" }, "TimeoutError"],
    ["another machine, some minutes ago", { machine: "other", minutesAgo: 2 }, "had"],
  ])("heeds the mark of %s as it should", async (_, owner, outcome) => {
    const out = dirname(leave(folder(), { ...owner, ending: "turn" }));
    const turn = inTurn(out, AbortSignal.timeout(100), async () => {});
    expect(await turn.then(() => "had").catch(({ name }) => name)).toBe(outcome);
  });

  it.each(["batch.csv", "documents"])("is waited for before anything of %s is put in place", async (source) => {
    const [from, out] = [folder(), folder()];
    mkdirSync(join(from, "documents"));
    writeFileSync(join(from, "documents/a.json"), '{"id":"a"}');
    writeFileSync(join(from, "batch.csv"), "id\na\n");
    const visible = () => readdirSync(out).filter((name) => !name.startsWith("."));
    let run: Promise<unknown> | undefined;
    await inTurn(out, undefined, async () => {
      run = gateFile(join(from, source), { contract, out });
      await Promise.race([run, setTimeout(500)]);
      expect(visible()).toEqual([]);
    });
    await run;
    expect(visible()).toContain("report.json");
  });
});
