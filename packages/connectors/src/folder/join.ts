// Makes one batch of many files. Each is opened as it would be by itself, and closed before the next.

import { branchesOf, RowgateError, type Source } from "@rowgate/core";
import { layOut, Refusal, type SourceFormat } from "@rowgate/core/records";
import { layOutLines } from "../delimited-text.ts";
import { type Named, type Opening, Sources } from "../files/source.ts";
import { SharedHeader } from "./join-delimited.ts";
import { appendDocument, appendJson, documentIn } from "./join-json.ts";
import { JoinedText } from "./joined-text.ts";
import type { Listing, Member } from "./members.ts";

export async function joinFiles(sources: Sources, { members, skipped }: Listing, opening: Named): Promise<Source> {
  const join = new Join(sources, opening);
  let text = await join.all(members);
  if (join.header.widened) {
    join.header.widened = false;
    text = await join.all(members);
  }
  const { file, size, parts } = text;
  const isJson = join.firsts.has("json");
  const layout = isJson ? undefined : join.header.layoutOf(size);
  const [only, ...others] = join.formats;
  const format = others.length === 0 && only ? only : (layout?.format ?? "jsonl");
  const origin = { format, files: members.length, skippedFiles: skipped };
  const source = {
    name: opening.name,
    file,
    size,
    encoding: "utf-8",
    origin,
    parts: parts.length > 0 ? parts : undefined,
  };
  if (layout) return { ...source, layout, typed: join.header.typed };
  if (join.documents === members.length) sources.documents.set(file, members);
  return { ...source, layout: layOutLines(size, branchesOf(opening.columns ?? [])) };
}

class Join {
  readonly header: SharedHeader;
  /** The first file of each family. */
  readonly firsts = new Map<"json" | "table", string>();
  readonly formats = new Set<SourceFormat>();
  documents = 0;
  private readonly file: number;

  constructor(
    private readonly sources: Sources,
    private readonly opening: Opening,
  ) {
    this.header = new SharedHeader(opening.columns ?? []);
    this.file = sources.work.nameless();
  }

  async all(members: Member[]): Promise<JoinedText> {
    const { disk, work, signal, threads, opened } = this.sources;
    const { encoding, usualEncoding, columns, header, format, delimiter, fragment } = this.opening;
    const text = new JoinedText(disk, this.file);
    for (const [index, { name, path }] of members.entries()) {
      const own = new Sources(disk, work.part(), signal, threads);
      try {
        this.append(
          text,
          await own.open(path, { name, encoding, usualEncoding, columns, header, format, delimiter, fragment }),
        );
      } catch (error) {
        throw error instanceof Refusal ? new RowgateError({ message: error.message, place: { file: name } }) : error;
      } finally {
        own.work.close();
      }
      for (const file of own.opened) opened.push({ ...file, byName: true });
      if (index % 64 === 0) await new Promise(setImmediate);
      signal?.throwIfAborted();
    }
    return text;
  }

  private append(text: JoinedText, source: Source): void {
    const { disk } = this.sources;
    const document = documentIn(disk, source);
    if (document !== undefined) {
      this.admit("json", source.name, "json");
      this.documents++;
      appendDocument(text, source.name, document);
    } else if (source.size > 0 || source.table) {
      const layout = layOut(disk, source, this.opening.columns ?? [], this.opening.header);
      this.admit("paths" in layout ? "json" : "table", source.name, (source.origin ?? source.table ?? layout).format);
      if ("paths" in layout) appendJson(disk, text, source, layout);
      else this.header.append(disk, text, source, layout);
    }
  }

  private admit(family: "json" | "table", name: string, format: SourceFormat): void {
    this.formats.add(format);
    if (!this.firsts.has(family)) this.firsts.set(family, name);
    if (this.firsts.size === 1) return;
    const message = `${this.firsts.get("json")} is JSON and ${this.firsts.get("table")} is a table, so they are not one batch`;
    throw new RowgateError({ message, hint: "Choose one kind with a glob in quotes, such as 'incoming/*.csv'." });
  }
}
