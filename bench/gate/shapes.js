// The ways in which the benchmarks' orders are saved, and what the peers must be told of each.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { parse, stringify } from "yaml";
import { turnIntoParquet } from "./parquet.js";

const COLUMNS = ["order_id", "ordered_on", "email", "product", "status", "qty", "unit_price", "line_total"];
const NUMBERS = new Set(["qty", "unit_price", "line_total"]);
const READINGS = Array.from({ length: 492 }, (_, index) => `reading_${index}`);
const REMARKS = [", boxed", ', 12" wide', ", blue, large", ", as ordered\nby phone"];
const SENTENCES = [
  "Left at the door, behind the second plant pot. ",
  'The customer asked for "no plastic" in the box. ',
  "Delivery failed twice; the depot will call first.\n",
  "A gift, so the invoice goes in a separate letter. ",
];
const FOREIGN = ["Théière", "Kaffeemühle", "Чайник", "コーヒーミル", "Ταψί", "咖啡豆", "Çaydanlık", "Tetera ☕"];
const ROWS_A_FILE = 50;

function separated(separator, lineEnd, write = (cell) => cell, columns = COLUMNS) {
  return {
    file: "orders.csv",
    header: columns.join(separator) + lineEnd,
    line: (order) => columns.map((name) => write(order[name], name)).join(separator) + lineEnd,
  };
}

function quoted(cell, name) {
  return NUMBERS.has(name) || cell === "" ? cell : `"${cell.replaceAll('"', '""')}"`;
}

function asInGermany(cell, name) {
  if (name === "ordered_on") return cell.split("-").reverse().join(".");
  return NUMBERS.has(name) ? cell.replace(".", ",") : cell;
}

function members(order, names) {
  const spell = (cell, name) => (NUMBERS.has(name) && !Number.isNaN(Number(cell)) ? cell : JSON.stringify(cell));
  return names.map((name) => `"${name}":${order[name] === "" ? "null" : spell(order[name], name)}`).join(",");
}

function splitIntoFiles(path) {
  const [header, ...lines] = readFileSync(path, "utf8").trimEnd().split("\n");
  rmSync(path);
  mkdirSync(path);
  for (let first = 0; first < lines.length; first += ROWS_A_FILE) {
    const text = [header, ...lines.slice(first, first + ROWS_A_FILE), ""].join("\n");
    writeFileSync(join(path, `${String(first).padStart(9, "0")}.csv`), text);
  }
}

const plain = separated(",", "\n");
const spoiled = { ...plain, share: 0.5, amend: (contract) => Object.assign(contract, { max_quarantined: "100%" }) };

/**
 * `restyle` changes how a good order is written, `spoil` gives every order a defect, and `pack` turns the written file
 * into the source. `share` is of the benchmark's rows. `peerFlags` tell the peers what Rowgate finds for itself.
 */
export const SHAPES = {
  plain,
  Parquet: { ...plain, file: "orders.parquet", pack: turnIntoParquet },
  "semicolons and CRLF": { ...separated(";", "\r\n"), peerFlags: ["--separator", ";"] },
  "normalize and derive": {
    ...plain,
    amend(contract) {
      contract.columns.email.normalize = "lower";
      contract.columns.product.normalize = "title";
      contract.derive = { vat: "round(line_total * 0.2, 2)" };
    },
    peerFlags: ["--rewrite"],
    restyle: ({ email, product }, below) =>
      below(4) === 0 && { email: email.toUpperCase(), product: product.toLowerCase() },
  },
  "quoted text": {
    ...separated(",", "\n", quoted),
    restyle: ({ product }, below) => below(2) === 0 && { product: product + REMARKS[below(REMARKS.length)] },
  },
  "long quoted text": {
    ...separated(",", "\n", (cell, name) => (name === "product" ? quoted(cell, name) : cell)),
    share: 0.25,
    restyle: (_, below) => ({ product: `${Array.from({ length: 12 }, () => SENTENCES[below(4)]).join("")}Thanks` }),
  },
  "not ASCII": {
    ...plain,
    restyle: ({ email }, below) => ({ product: FOREIGN[below(8)], email: below(4) ? email : `zoë.${email}` }),
  },
  "other spellings": { ...separated(";", "\n", asInGermany), peerFlags: ["--separator", ";", "--german"] },
  "500 columns": {
    ...separated(",", "\n", undefined, [...COLUMNS, ...READINGS]),
    share: 0.05,
    amend(contract) {
      for (const name of READINGS) contract.columns[name] = { type: "integer", required: true, min: 0 };
    },
    peerFlags: ["--readings", String(READINGS.length)],
    restyle: (_, below) => Object.fromEntries(READINGS.map((name) => [name, below(10_000)])),
  },
  "every row bad": { ...spoiled, spoil: () => ({ status: "lost" }) },
  "all duplicates": { ...spoiled, spoil: (row) => ({ order_id: `ORD-${row >> 1}` }) },
  gzip: { ...plain, file: "orders.csv.gz", pack: (path) => writeFileSync(path, gzipSync(readFileSync(path))) },
  "small files": { ...plain, file: "orders", share: 0.125, pack: splitIntoFiles },
  "JSON Lines": { file: "orders.jsonl", header: "", line: (order) => `{${members(order, COLUMNS)}}\n` },
  "nested JSON Lines": {
    file: "orders.jsonl",
    header: "",
    line: (order) => `{${members(order, COLUMNS.slice(0, 5))},"line":{${members(order, COLUMNS.slice(5))}}}\n`,
    amend({ columns, checks }) {
      for (const name of NUMBERS) {
        columns[`line.${name}`] = columns[name];
        delete columns[name];
        checks[0].expect = checks[0].expect.replace(name, `"line.${name}"`);
      }
    },
    peerFlags: ["--nested"],
  },
};

export function writeContract(path, { amend }) {
  const contract = parse(readFileSync(join(import.meta.dirname, "orders.yaml"), "utf8"));
  amend?.(contract);
  writeFileSync(path, stringify(contract));
}
