// The engine, off the page's thread. A worker serves one check, and is ended when another replaces it.

import {
  code,
  describePlace,
  gateBytes,
  parseContract,
  quarantineReader,
  type Report,
  RowgateError,
} from "@rowgate/core";
import { inferBytes } from "@rowgate/core/inference";
import { expose } from "comlink";
import Papa from "papaparse";
import { sentenceOf } from "../ui/format.ts";
import { readFile } from "./read-file.ts";

const PAGE_ROWS = 250;

export interface Job {
  file: File;
  contract: string;
  /** The tables of the contract's `with:`. */
  companions: [table: string, file: File][];
}

let checked: { report: Report; quarantine: string } | undefined;

const checker = {
  propose: async (file: File) => (await inferBytes(await readFile(file), file.name)).contract,

  async check({ file, contract: text, companions }: Job) {
    const contract = parseContract(text, "contract");
    const tables = await Promise.all(companions.map(async ([table, file]) => [table, await readFile(file)] as const));
    const bytes = await readFile(file, contract.encoding);
    const { report, clean, quarantine } = await gateBytes(bytes, {
      contract,
      name: file.name,
      with: Object.fromEntries(tables),
    });
    checked = { report, quarantine: new TextDecoder().decode(quarantine) };
    return { report, clean: new Blob([clean.slice()]), quarantine: new Blob([quarantine.slice()]) };
  },

  /** A page of the quarantine, as the API would give it. The cursor is a place in its text. */
  rows(rule: string | undefined, cursor = "0") {
    if (!checked) throw new Error("nothing has been checked");
    const { report, quarantine } = checked;
    const dialect = { delimiter: ",", newline: "\n", fastMode: false, skipEmptyLines: true } as const;
    const header = Papa.parse<string[]>(quarantine, { ...dialect, preview: 1 });
    const { columns, read } = quarantineReader(report, header.data[0]);
    const from = Number(cursor) || header.meta.cursor;
    const items: ReturnType<typeof read>[] = [];
    let next: string | null = null;
    Papa.parse<string[]>(quarantine.slice(from), {
      ...dialect,
      step({ data, meta }, parser) {
        const row = read(data);
        if (rule === undefined || row.reasons.includes(rule)) items.push(row);
        if (items.length < PAGE_ROWS) return;
        next = String(from + meta.cursor);
        parser.abort();
      },
    });
    return { columns, items, next };
  },
};

export type Checker = typeof checker;

/** Only an error's message reaches the page. */
function reworded(error: unknown): never {
  if (!(error instanceof RowgateError)) throw error;
  const [{ message, hint, place }] = error.problems;
  throw new Error(sentenceOf({ message: place ? `${code(describePlace(place))}: ${message}` : message, hint }));
}

expose({
  ...checker,
  propose: (file) => checker.propose(file).catch(reworded),
  check: (job) => checker.check(job).catch(reworded),
} satisfies Checker);
