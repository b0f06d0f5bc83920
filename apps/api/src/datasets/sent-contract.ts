import { type Contract, code, parseContract, quote } from "@rowgate/core";
import { Rejection } from "../rejection.ts";
import { namesAFile } from "./companions.ts";

/** Loading takes about a second for each MiB, on the server's own thread. */
export const MOST_CONTRACT_BYTES = 512 * 1024;

export function contractFor(dataset: string, text: string): Contract {
  if (text.length > MOST_CONTRACT_BYTES)
    throw new Rejection(413, {
      field: "contract",
      message: `the contract is larger than ${MOST_CONTRACT_BYTES / 1024} KiB`,
    });
  const contract = parseContract(text, "contract");
  if (contract.dataset === dataset) return contract;
  const message = `the contract's \`dataset\` is ${code(contract.dataset)}, and not ${code(dataset)}`;
  throw new Rejection(422, { field: "dataset", message });
}

/** The server would never open such a source. Saying so now is kinder than a failed upload later. */
export function refuseFiles({ companions }: Contract): void {
  const problems = companions
    .filter(([, source]) => namesAFile(source))
    .map(([table, source]) => ({
      field: `with.${table}`,
      message: `${code(`with.${table}`)} is ${quote(source)}, but on a server it must name a dataset`,
      hint: "The latest clean upload of that dataset is read.",
    }));
  if (problems.length > 0) throw new Rejection(422, ...problems);
}
