// Joins files of JSON as JSON Lines. A file that holds one document is one record, even if it is broken.

import { LIMITS, type Source } from "@rowgate/core";
import type { JsonLayout } from "@rowgate/core/records";
import type { Disk } from "@rowgate/core/tasks";
import { recordsOf } from "../delimited-text.ts";
import type { JoinedText } from "./joined-text.ts";

/** The text of a file that holds one document, a character for each byte. */
export function documentIn(disk: Disk, { name, file, size, format, origin, table }: Source): string | undefined {
  const isNamedSo = format === "json" || (format === undefined && /\.json(\.gz)?$|(^|\/)[^./]*(\.gz)?$/i.test(name));
  if (!isNamedSo || origin || table || size > LIMITS.recordBytes) return undefined;
  const bytes = Buffer.allocUnsafe(size);
  disk.read(file, bytes, 0);
  const text = bytes.toString("latin1").replace(/^(\xef\xbb\xbf)?[ \t\r\n]*/, "");
  if (!text.startsWith("{") && format === undefined && !/\.json/i.test(name)) return undefined;
  const isArray = text.startsWith("[") && /\][ \t\r\n]*$/.test(text.slice(-4096));
  // Spark and Firehose write JSON Lines under this ending too.
  const isMany = /\}[ \t\r]*\n[\r\n]*\{/.test(text) && !isJson(text);
  return isArray || isMany ? undefined : text;
}

export function appendDocument(joined: JoinedText, name: string, text: string): void {
  joined.begin(name, 1);
  joined.append(`${/[^ \t\r\n]/.test(text) ? onOneLine(text) : "(empty file)"}\n`);
}

/** The elements of an array take a line each, so they are numbered by their place in it. */
export function appendJson(disk: Disk, joined: JoinedText, source: Source, layout: JsonLayout): void {
  joined.begin(source.name, layout.indent === undefined ? layout.firstLine : 1);
  if (layout.indent === undefined) joined.copy(source, layout.start, layout.end);
  else {
    for (const records of recordsOf(disk, source.file, layout, "latin1")) {
      joined.append(records.map(({ cells }) => `${onOneLine(String(cells)) || "(nothing)"}\n`).join(""));
    }
  }
}

/** A tab is, like a line end, allowed between tokens and not in a string, so a broken text stays broken. */
function onOneLine(text: string): string {
  return text.replace(/[\r\n]+[ \t]*/g, isJson(text) ? "" : "\t");
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
