import { createRoute, z } from "@hono/zod-openapi";
import { writing } from "../database/connection.ts";
import { NUMBER_CURSOR } from "../database/paging.ts";
import { readText } from "../http/body.ts";
import { datasetParams } from "../http/fields.ts";
import { isTrusted, json, needs, PROBLEMS, pageSchema, pagingQuery, router } from "../http/route.ts";
import { readContractVersion, saveContract } from "./contracts.ts";
import { listContractVersions } from "./queries.ts";
import { contractVersionSchema } from "./schema.ts";
import { contractFor, MOST_CONTRACT_BYTES, refuseFiles } from "./sent-contract.ts";

const tags = ["Contracts"];

const show = createRoute({
  method: "get",
  path: "/api/datasets/{name}/contract",
  tags,
  summary: "Read the current contract, or an earlier version",
  ...needs("viewer"),
  request: { params: datasetParams, query: z.object({ version: z.coerce.number<string | number>().int().optional() }) },
  responses: { 200: json(contractVersionSchema, "The contract."), ...PROBLEMS },
});

const versions = createRoute({
  method: "get",
  path: "/api/datasets/{name}/contract/versions",
  tags,
  summary: "List a contract's versions, newest first",
  ...needs("viewer"),
  request: { params: datasetParams, query: z.object(pagingQuery(NUMBER_CURSOR, 20)) },
  responses: { 200: json(pageSchema(contractVersionSchema), "A page of versions."), ...PROBLEMS },
});

const save = createRoute({
  method: "put",
  path: "/api/datasets/{name}/contract",
  tags,
  summary: "Set the contract that uploads are checked against",
  description: "The body is YAML or JSON. Its `with:` names other datasets, and never files.",
  ...needs("writer"),
  request: {
    params: datasetParams,
    body: { required: true, content: { "application/yaml": { schema: { type: "string" } } } },
  },
  responses: {
    200: json(contractVersionSchema, "It is the current version already."),
    201: json(contractVersionSchema, "It is a new version."),
    ...PROBLEMS,
  },
});

export const contractRoutes = router()
  .openapi(show, (c) =>
    c.json(readContractVersion(c.var.workspace.db, c.req.valid("param").name, c.req.valid("query").version), 200),
  )
  .openapi(versions, (c) =>
    c.json(listContractVersions(c.var.workspace.db, c.req.valid("param").name, c.req.valid("query")), 200),
  )
  .openapi(save, async (c) => {
    const { db } = c.var.workspace;
    const contract = contractFor(c.req.valid("param").name, await readText(c.req.raw, MOST_CONTRACT_BYTES));
    refuseFiles(contract);
    const saving = { now: Date.now(), trusted: isTrusted(c) };
    const { version, created } = writing(db, (db) => saveContract(db, contract, saving));
    const saved = readContractVersion(db, contract.dataset, version);
    return created ? c.json(saved, 201) : c.json(saved, 200);
  });
