import { execFileSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchHistory } from "../../test/history.ts";
import { openWorkspace } from "../workspace/workspace.ts";

describe("migrations", () => {
  it("are all that the tables need", () => {
    const [committed, copy] = [join(import.meta.dirname, "migrations"), join(scratchHistory().folder, "migrations")];
    cpSync(committed, copy, { recursive: true });
    const flags = [
      "--dialect",
      "sqlite",
      "--schema",
      join(import.meta.dirname, "tables.ts"),
      "--out",
      relative(".", copy),
    ];
    expect(execFileSync("npx", ["--no", "--", "drizzle-kit", "generate", ...flags], { encoding: "utf8" })).toContain(
      "No schema changes",
    );
    expect(readdirSync(copy)).toEqual(readdirSync(committed));
  });

  it("refuse a history that a newer Rowgate wrote", () => {
    const { db, workspace } = scratchHistory();
    db.run("insert into migrations values ('9999_later')");
    expect(() => openWorkspace(workspace.environment)).toThrow("a newer Rowgate");
  });
});
