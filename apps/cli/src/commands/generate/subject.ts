import { existsSync } from "node:fs";
import { readContract } from "@rowgate/connectors";
import { isScenario, type Subject } from "@rowgate/datagen";

/** A scenario's name wins over a file's. A bare word that is neither is taken for a misspelt scenario. */
export async function subjectOf(name: string): Promise<Subject> {
  return isScenario(name) || (/^\w+$/.test(name) && !existsSync(name)) ? name : readContract(name);
}
