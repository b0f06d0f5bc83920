import { afterAll, expect, it } from "vitest";
import { scratch } from "../built.ts";
import { startPostgres } from "./start.js";

const server = await startPostgres({ tls: true });
afterAll(server.stop);

function checked(query) {
  const place = scratch({ "c.yaml": "dataset: d\ncolumns:\n  ssl: { type: boolean, values: [true] }\n" });
  const source = `${server.url}/postgres${query}#pg_stat_ssl`;
  return place.rowgate("check", source, "-c", "c.yaml", "--where", "pid = pg_backend_pid()").status;
}

it("takes TLS where it is offered, unless it is told not to", () => {
  expect(["", "?sslmode=disable"].map(checked)).toEqual([0, 1]);
});

it("refuses a certificate that it was told to verify, and cannot", () => {
  expect(checked("?sslmode=verify-full")).toBe(2);
});
