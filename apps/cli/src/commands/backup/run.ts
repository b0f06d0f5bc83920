import { backUp } from "@rowgate/api";
import { counted } from "@rowgate/core";
import { ownWorkspace } from "../../own-workspace.ts";
import { print } from "../../terminal/output.ts";
import { printable } from "../../terminal/printable.ts";

export function run(folder: string, { json }: { json?: true }): void {
  const backup = backUp(ownWorkspace(), folder);
  print(backup, json, () => [`Backed up ${counted(backup.runs, "run")} to ${printable(folder)}.`]);
}
