// How a command says what to take from a contract in another format.

import { Option } from "@commander-js/extra-typings";
import { nonEmpty } from "./flags.ts";

export const ANY_CONTRACT = "the contract: Rowgate's own, ODCS, a dbt schema.yml or a Table Schema";

export function datasetOption() {
  return new Option("--dataset <name>", "the table to take from a file that has several").argParser(nonEmpty);
}

export function skipOption() {
  return new Option(
    "--skip <rule>",
    "leave out a rule of an ODCS, dbt or Table Schema file; repeat it for each",
  ).argParser((name: string, earlier: string[] = []) => [...earlier, nonEmpty(name)]);
}
