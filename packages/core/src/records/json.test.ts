import { describe, expect, it } from "vitest";
import { check } from "../engine/gate.fixture.ts";

const columns = { id: { type: "integer" } };

describe.each([undefined, { chunkBytes: 1, segmentBytes: 3 }])("arrays in a row, in the sizes %j,", (sizes) => {
  it.each([
    '[{"id":1},{"id":2}]\n[{"id":3}]\n',
    '[{"id":1}][{"id":2}] [{"id":3}]',
    '[]\r\n[{"id":1}]\r\n[]\r\n[{"id":2},{"id":3}]\r\n[]',
    '[\n  {\n    "id": 1\n  }\n]\n[\n  {"id": 2},\n  {"id": 3}\n]\n',
  ])("are one batch: %j", async (text) => {
    const run = await check(columns, text, { sizes });
    expect([JSON.parse(run.clean), run.quarantine]).toEqual([[{ id: 1 }, { id: 2 }, { id: 3 }], []]);
  });

  it("lose no neighbour to a broken record, and keep count of lines", async () => {
    const run = await check(columns, '[{"id":one}]\n[{"id":2}]\n[{"id":"x"}]', { sizes });
    expect(run.quarantine).toMatchObject([
      { _line: "1", _raw: '{"id":one}' },
      { _line: "3", id: "x" },
    ]);
    expect(JSON.parse(run.clean)).toEqual([{ id: 2 }]);
  });
});
