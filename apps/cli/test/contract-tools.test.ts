import { describe, expect, it } from "vitest";
import { check, loadContract } from "../../../dist/library.js";
import { scratch } from "./built.ts";

describe("translated rules that run as queries", () => {
  async function failures(contract, batch) {
    const { path } = scratch({ "table.yaml": contract, "batch.csv": batch, "parents.csv": "id,kind\n1,a\n2,b\n" });
    const options = { contract: await loadContract(path("table.yaml")), with: { parents: path("parents.csv") } };
    const { report } = await check(path("batch.csv"), { ...options, dryRun: true, history: false });
    const failed = report.checks.filter(({ id, outcome }) => outcome !== "passed" && !id.startsWith("batch."));
    return Object.fromEntries(
      failed.map(({ id, examples, observed }) => [id, observed ?? examples.map(({ row }) => row)]),
    );
  }

  it("counts dbt's failures against its thresholds", async () => {
    const schema = `models:
  - name: t
    tests: [{ dbt_utils.equal_rowcount: { compare_model: ref('parents') } }]
    columns:
      - name: x
        tests:
          - not_null: { config: { error_if: ">1" } }
          - unique: { config: { severity: warn, warn_if: ">1" } }
          - dbt_utils.not_constant
          - dbt_utils.not_null_proportion: { at_least: 0.75 }
          - dbt_utils.relationships_where: { to: ref('parents'), field: id, to_condition: kind = 'a' }`;
    expect(await failures(schema, "x,y\n1,a\n1,a\n,a\n2,a\n")).toEqual({
      "x.not_null.warn": [2],
      "x.relationships_where": [3],
      equal_rowcount: 1,
    });
  });

  it("runs ODCS's metrics, queries, keys and rules of arrays", async () => {
    const contract = `apiVersion: v3.1.0
schema:
  - name: t
    physicalName: t_1
    relationships: [{ from: [t.id, t.kind], to: [parents.id, parents.kind] }]
    properties:
      - name: id
        logicalType: integer
        quality:
          - { id: within, type: sql, query: "select max({property}) from t_1; ", mustBeLessThan: 3 }
          - { id: above, type: sql, query: "select count(*) from {object} -- all", mustNotBe: 4 }
      - name: kind
        quality:
          - { id: few_nulls, metric: nullValues, unit: percent, mustBeLessOrEqualTo: 25 }
          - { id: fewer_nulls, metric: nullValues, unit: percent, mustBeLessThan: 25 }
          - { id: shaped, metric: invalidValues, arguments: { pattern: ^a }, mustBeLessThan: 2 }
      - { name: tags, logicalType: array, logicalTypeOptions: { maxItems: 2, uniqueItems: true } }
      - { name: more, logicalType: object, logicalTypeOptions: { required: [a] } }`;
    const batch = 'id,kind,tags,more\n1,a,"[1,1]",\n2,a,"[1,2,3]",{}\n2,,[],"{""a"":1}"\n2,b,,\n';
    expect(await failures(contract, batch)).toEqual({
      ...{ above: 1, fewer_nulls: 1, foreign_key: [1] },
      ...{ "tags.maxItems": [1], "tags.uniqueItems": [0], "more.required": [1] },
    });
  });

  it("checks a Table Schema's points, items and keys to itself", async () => {
    const schema = `fields:
  - { name: id }
  - { name: boss }
  - { name: at, type: geopoint }
  - { name: tags, type: array, arrayItem: { constraints: { enum: [a] } } }
foreignKeys: [{ fields: boss, reference: { resource: "", fields: id } }]`;
    const batch = 'id,boss,at,tags\n1,,"151.2, -27","[""a""]"\n2,1,"10, 91",\n3,9,,"[""b""]"\n';
    expect(await failures(schema, batch)).toEqual({ "at.format": [1], "tags.arrayItem": [2], "boss.references": [2] });
  });
});

it("loses no first line of a folder whose files have no header", () => {
  const resource = "name: t\ndialect: { header: false }\nschema: { fields: [{ name: a }, { name: n, type: integer }] }";
  const { rowgate, read } = scratch({ "t.yaml": resource, "in/1.csv": "x,1\ny,2\n", "in/2.csv": "z;3\n" });
  expect(rowgate("check", "in", "-c", "t.yaml").status).toBe(0);
  expect(read("rowgate-out/t/clean.csv")).toBe("a,n\nx,1\ny,2\nz,3\n");
});

it("reads an ODCS table's files together, though one lacks an optional column", () => {
  const contract = "apiVersion: v3.1.0\nschema: [{ name: t, properties: [{ name: id }, { name: size }] }]";
  const { rowgate } = scratch({ "c.yaml": contract, "in/a.csv": "id\n1\n", "in/b.csv": "id,size\n2,9\n" });
  expect(["in", "in/a.csv"].map((source) => rowgate("check", source, "-c", "c.yaml").status)).toEqual([0, 1]);
});

describe("rowgate diff", () => {
  const COMMIT = "git init -qb main && git add . && git -c user.name=t -c user.email=t@example.com commit -qm first";

  it("fails a build against a revision, and names the consumers that the lineage knows", () => {
    const { shell, write } = scratch({
      "c/orders.yaml": "dataset: orders\ncolumns: { id: { required: true } }",
      "revenue.yaml": "dataset: revenue\nowner: finance\nupstream: [orders]\ncolumns: { id: {} }",
      "revenue.csv": "id\n1\n",
    });
    expect(shell(`${COMMIT} && rowgate check revenue.csv -c revenue.yaml`).status).toBe(0);
    write("c/orders.yaml", "dataset: orders\ncolumns: { id: {} }");
    const { status, stdout } = shell("rowgate diff git:main c/orders.yaml --json");
    expect([status, JSON.parse(stdout).consumers]).toEqual([1, [{ name: "revenue", owner: "finance" }]]);
    expect(shell("rowgate diff git:mian c/orders.yaml")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no such revision"),
    });
    expect(shell("cp revenue.yaml new.yaml; rowgate diff git:main new.yaml").status).toBe(0);
  });

  it("compares every table of a dbt file, and those that come and go", () => {
    const models = (...all) =>
      `models: [${all.map(([name, tests]) => `{ name: ${name}, columns: [{ name: id, tests: [${tests}] }] }`)}]`;
    const { rowgate } = scratch({
      "old.yml": models(["kept", "unique, not_null"], ["gone", "unique"]),
      "new.yml": models(["kept", "not_null"], ["added", "unique"]),
    });
    const diff = (...flags) => rowgate("diff", "old.yml", "new.yml", "--json", ...flags);
    expect(JSON.parse(diff().stdout).changes.map((change) => [change.subject, change.breaks_consumers])).toEqual([
      ["kept.id.unique", true],
      ["gone", true],
      ["added", false],
    ]);
    expect(["gone", "added", "none"].map((name) => diff("--dataset", name).status)).toEqual([1, 0, 2]);
  });

  it("does not take a Table Schema's file name for a change", () => {
    const schema = '{ "fields": [{ "name": "id" }] }';
    const { shell } = scratch({ "v1.json": schema, "v2.json": schema });
    const { stdout } = shell(
      "rowgate convert v1.json --dataset t > t.yaml; for a in v1.json t.yaml; do rowgate diff $a v2.json; done",
    );
    expect(stdout).toBe("✔ v2: no changes\n✔ t: no changes\n");
  });
});

describe("a check in CI", () => {
  const FILES = {
    "c.yaml": "dataset: d\ncolumns: { x: { values: [a], on_fail: block }, y: { required: true, on_fail: warn } }",
    "a,b.csv": 'x,y\na,\n"<&\u0001%\n::error::##[error]",1\n',
  };

  it("writes a test for each rule, and annotates the failing lines", () => {
    const { shell, read } = scratch(FILES);
    const { status, stdout } = shell(
      "GITHUB_WORKSPACE= GITHUB_ACTIONS=true rowgate check a,b.csv -c c.yaml --junit out/j.xml",
    );
    expect(status).toBe(1);
    expect(read("out/j.xml")).toMatch(
      /name="x.values">\n *<failure [^<]*>[^<]*line 3: [^<]*&#60;&#38;\\u0001[^<]*<\/failure>/,
    );
    expect(read("out/j.xml")).toMatch(/name="y.required">\n *<system-out>/);
    expect(stdout).toMatch(/^::error file=a%2Cb.csv,line=3,title=d%3A x.values [^:]*::.*%0Aline 3: .*%25/m);
    expect(stdout).toMatch(/^::warning file=a%2Cb.csv,line=2,/m);
    expect(stdout.split("\n").filter((line) => !line.startsWith("::") && line.includes("##["))).toEqual([]);
  });

  it("reports a run that could not happen, and never overwrites data", () => {
    const { rowgate, read } = scratch(FILES);
    expect(rowgate("check", "none.csv", "-c", "c.yaml", "--junit", "j.xml").status).toBe(2);
    expect(read("j.xml")).toMatch(/<error message="cannot read none.csv/);
    expect(rowgate("check", "a,b.csv", "-c", "c.yaml", "--junit", "a,b.csv").status).toBe(2);
    expect(read("a,b.csv")).toBe(FILES["a,b.csv"]);
  });
});
