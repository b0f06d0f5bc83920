import {
  CreateBucketCommand,
  GetObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  S3Client,
} from "@aws-sdk/client-s3";
import pMap from "p-map";
import { afterAll, describe, expect, it, vi } from "vitest";
import { scratch } from "../built.ts";
import { CONTRACT, csv, FIRST, many } from "../publishing.ts";
import { PASSWORD, startS3 } from "./start.js";

const server = await startS3();
afterAll(server.stop);
for (const [name, value] of Object.entries(server.environment)) vi.stubEnv(name, value);
vi.stubEnv("AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED", "true");
for (const name of ["AWS_PROFILE", "AWS_SESSION_TOKEN"]) vi.stubEnv(name, undefined);
const client = new S3Client({ forcePathStyle: true });

let made = 0;
async function setUp(objects, files = {}) {
  const Bucket = `lake${++made}`;
  await vi.waitFor(() => client.send(new CreateBucketCommand({ Bucket })), { timeout: 60_000, interval: 500 });
  const put = (Key, Body) => client.send(new PutObjectCommand({ Bucket, Key, Body }));
  await pMap(Object.entries(objects), ([key, body]) => put(key, body), { concurrency: 16 });
  const get = (Key) => client.send(new GetObjectCommand({ Bucket, Key }));
  const place = scratch({ "c.yaml": CONTRACT, ...files });
  return {
    ...place,
    url: `s3://${Bucket}`,
    put,
    get,
    text: async (key) => (await get(key)).Body.transformToString(),
    keys: async () =>
      ((await client.send(new ListObjectsV2Command({ Bucket }))).Contents ?? []).map(({ Key }) => Key).sort(),
    check: (...args) => place.rowgate("check", "-c", "c.yaml", ...args),
  };
}

describe("S3", () => {
  it("has its documents routed one by one, with the reasons, and its source left alone", async () => {
    const incoming = {
      "in/a.json": '{\n "id": 1\n}',
      "in/b é+.json": '{"id": 2, "amount": -1}',
      "in/sub/c.json": '{"id": 3}',
    };
    const { check, url, keys, text, get, put } = await setUp(incoming);
    expect(check(`${url}/in/`, "--out", url)).toMatchObject({ status: 0, stderr: "" });
    const quarantined = ["quarantine/b é+.json", "quarantine/b é+.json.reasons.json"];
    expect(await keys()).toEqual([
      "clean/a.json",
      "clean/sub/c.json",
      ...Object.keys(incoming),
      ...quarantined,
      "reports/orders.json",
    ]);
    expect(JSON.parse(await text("clean/sub/c.json")).id).toBe(3);
    expect(JSON.parse(await text(quarantined[1])).reasons).toEqual(["amount.min"]);
    const object = await get(quarantined[0]);
    expect([object.Metadata["rowgate-reasons"], await object.Body.transformToString()]).toEqual([
      "amount.min",
      incoming["in/b é+.json"],
    ]);
    for (const [key, body] of Object.entries(incoming)) expect(await text(key)).toBe(body);

    await put("in/b é+.json", '{"id": 2, "amount": 1}');
    expect(check(`${url}/in`, "--out", url).status).toBe(0);
    expect((await keys()).filter((key) => key.includes("é"))).toEqual(["clean/b é+.json", "in/b é+.json"]);
    expect(check(`${url}/clean/`, "--out", url).stderr).toContain("which it reads");
  });

  it("is read past a page of its listing, in the order of names, and by a glob", async () => {
    const names = ["a-b", "a/1", ...Array.from({ length: 1001 }, (_, i) => `n${1000 + i}`)];
    const { check, url, read } = await setUp(
      Object.fromEntries(names.map((name, i) => [`p/${name}.csv`, csv(`${i},,,`)])),
    );
    expect(check(`${url}/p/`, "--out", "all").stderr).toBe("");
    expect(read("all/clean.csv")).toBe(csv(...names.map((_, i) => `${i},,,`)));
    expect(JSON.parse(check(`${url}/p/n100?.csv`, "--json").stdout).rows.received).toBe(10);
  });

  it("takes a file's outputs in several parts, and keeps them when the next batch is blocked", async () => {
    const big = many(1, 300_000);
    const { check, url, keys, text, write } = await setUp({ "first.csv": FIRST }, { "day.csv": big });
    expect(check("day.csv", "--out", `${url}/out`).stdout).toContain(`${url}/out/clean/day.csv`);
    write("day.csv", csv("1,,-1,"));
    expect(check("day.csv", "--out", `${url}/out`).status).toBe(1);
    expect(await keys()).toEqual(["first.csv", "out/clean/day.csv", "out/quarantine/day.csv", "out/reports/day.json"]);
    expect((await text("out/clean/day.csv")) === big).toBe(true);
    expect(JSON.parse(check(`${url}/first.csv`, "--json").stdout).rows).toMatchObject({ clean: 3, quarantined: 1 });
  });

  it("names the cause and no secret", async () => {
    const { url, shell } = await setUp({ "first.csv": FIRST }, { "first.csv": FIRST });
    const gone = await startS3();
    await gone.stop();
    const faults = [
      ["", "s3://nowhere/in/", "no such bucket"],
      ["", `${url}/none.csv`, "no such object"],
      [`AWS_SECRET_ACCESS_KEY=${PASSWORD}x`, `${url}/first.csv`, "the secret key is wrong"],
      [`AWS_SECRET_ACCESS_KEY=${PASSWORD}x`, `first.csv --out ${url}/out`, "the secret key is wrong"],
      [`AWS_ENDPOINT_URL_S3=${gone.environment.AWS_ENDPOINT_URL_S3}`, `${url}/first.csv`, "refused the connection"],
      ["", `s3://etl:${PASSWORD}@lake/in/`, "names no bucket"],
    ];
    for (const [setting, args, cause] of faults) {
      const { status, stderr } = shell(`${setting} rowgate check ${args} -c c.yaml`);
      expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
      expect(stderr).not.toContain(PASSWORD);
    }
  });
});
