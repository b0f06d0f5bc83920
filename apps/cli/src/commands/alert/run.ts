import { addReceiver, listReceivers, removeReceiver, tryReceivers } from "@rowgate/api";
import { code, RowgateError } from "@rowgate/core";
import { EXIT } from "../../exit-status.ts";
import { ownWorkspace } from "../../own-workspace.ts";
import { listing } from "../../terminal/listing.ts";
import { passOrFail, symbolOf } from "../../terminal/marks.ts";
import { print } from "../../terminal/output.ts";
import { printable } from "../../terminal/printable.ts";

const HOW_TO_START = "`rowgate alert add URL` adds one.";

function scopeOf({ dataset, owner }: { dataset: string | null; owner: string | null }): string {
  const parts = [dataset && code(dataset), owner && `owned by ${owner}`].filter(Boolean);
  return printable(`${dataset ? "" : "every dataset "}${parts.join(" ")}`.trim());
}

export function add(wanted: Parameters<typeof addReceiver>[1], json?: boolean): void {
  const receiver = addReceiver(ownWorkspace({ create: true }).db, wanted);
  const { id, url } = receiver;
  print(receiver, json, () => [
    `Receiver ${id}, ${url}, gets the alerts of ${scopeOf(receiver)}.`,
    `\`rowgate alert test ${id}\` tries it.`,
  ]);
}

export function list(json?: boolean): void {
  const items = listReceivers(ownWorkspace().db);
  const rows = items.map((receiver) => ({
    Receiver: String(receiver.id),
    URL: receiver.url,
    Format: receiver.format,
    "Alerts of": scopeOf(receiver),
    Waiting: receiver.waiting,
    "Last error": receiver.error ?? "",
  }));
  print({ items, next: null }, json, (colours) =>
    rows.length > 0 ? listing(rows, colours) : [`No receivers yet. ${HOW_TO_START}`],
  );
}

export function remove(id: number, json?: boolean): void {
  const receiver = removeReceiver(ownWorkspace().db, id);
  print(receiver, json, () => [`Receiver ${id}, ${receiver.url}, is removed.`]);
}

export async function test(id: number | undefined, json?: boolean): Promise<void> {
  const items = await tryReceivers(ownWorkspace().db, id, Date.now());
  if (items.length === 0) throw new RowgateError({ message: "there is no receiver to test", hint: HOW_TO_START });
  if (items.some(({ delivered }) => !delivered)) process.exitCode = EXIT.couldNotRun;
  print({ items, next: null }, json, (colours) =>
    items.map(
      ({ id, url, error }) =>
        `${symbolOf(passOrFail(error === null), colours)} ${id}  ${url}  ${printable(error ?? "delivered")}`,
    ),
  );
}
