import Ajv from "ajv";
import { expect, it } from "vitest";
import * as z from "zod/mini";
import { reportSchema } from "./schema.ts";

// As input, objects may have further keys, so a reader that validates is not broken by a report that says more.
const jsonSchema = { title: "Rowgate report", ...z.toJSONSchema(reportSchema, { target: "draft-7", io: "input" }) };

it("is published as it is defined", async () => {
  await expect(`${JSON.stringify(jsonSchema, null, 2)}\n`).toMatchFileSnapshot(
    "../../../../schemas/report.schema.json",
  );
});

it("is a schema that validators can use, and that refuses what is not a report", () => {
  const validate = new Ajv({ allErrors: true, allowUnionTypes: true }).compile(jsonSchema);
  expect(validate({ format: 2, status: "fine", rows: { received: -1 } })).toBe(false);
  const faults = validate.errors.map(({ instancePath }) => instancePath);
  expect(faults).toEqual(expect.arrayContaining(["/format", "/status", "/rows/received"]));
});
