import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import Libsql from "libsql";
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

  it("bring the first version's history up to date, with what it holds", () => {
    const file = join(scratchHistory().folder, "first.db");
    const first = new Libsql(file);
    first.exec(readFileSync(join(import.meta.dirname, "migrations/0000_history.sql"), "utf8"));
    first.exec(`create table migrations (tag text not null); insert into migrations values ('0000_history');
      insert into datasets (name, settings, pii) values ('orders', '{}', '[]')`);
    first.close();
    const [upgraded, fresh] = [scratchHistory({ ROWGATE_DB_URL: `file:${file}` }), scratchHistory()];
    const shapeOf = ({ db }) => db.values("select name, sql from sqlite_master order by name");
    expect(shapeOf(upgraded)).toEqual(shapeOf(fresh));
    expect(upgraded.db.values("select name from datasets")).toEqual([["orders"]]);
  });

  it("refuse a history that a newer Rowgate wrote", () => {
    const { db, workspace } = scratchHistory();
    db.run("insert into migrations values ('9999_later')");
    expect(() => openWorkspace(workspace.environment)).toThrow("a newer Rowgate");
  });
});
