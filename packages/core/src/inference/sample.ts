// Rows from all through a source, as text. The time that this takes does not grow with the source.

import { decode } from "../bytes.ts";
import type { Column } from "../contract/model.ts";
import type { Disk } from "../engine/disk.ts";
import { isTyped } from "../engine/plan.ts";
import { withKeys } from "../engine/read.ts";
import { LIMITS } from "../limits.ts";
import { RowgateError } from "../problem.ts";
import { NESTED, NULL, TEXT } from "../records/chunk.ts";
import { Refusal, tooWide } from "../records/faults.ts";
import { layOut } from "../records/lay-out.ts";
import type { Layout, Source } from "../records/layout.ts";
import { RecordReader } from "../records/reader.ts";
import { sum } from "../values/sum.ts";
import type { ColumnType } from "../values/types.ts";

export interface SampledColumn {
  name: string;
  /** Trimmed. An empty one is missing. */
  cells: string[];
  /** Its type, if the source has types. */
  stored?: ColumnType;
  /** Whether its values were not text, as JSON's numbers are not, and so have only the standard spelling. */
  typed: boolean;
  /** Whether it is a key of JSON records. */
  json: boolean;
}

export interface Sample {
  layout: Layout;
  /** One for each field of the layout. */
  columns: SampledColumn[];
  rows: number;
}

const WANTED = { cells: 300_000, mostRows: 20_000, leastRows: 1000, bytes: 32 * 2 ** 20 };
const STRETCHES = 64;
const CHUNK_BYTES = 32 * 1024;

/** `columns` are a contract's, if there is one. They help to find the header. Malformed records are left out. */
export function takeSample(disk: Disk, source: Source, columns: readonly Column[], hasHeader = true): Sample {
  try {
    for (let layout = layOut(disk, source, columns, hasHeader); ; ) {
      const read = readStretches(disk, source, layout);
      if (read.discoveries.length === 0) return read.sample;
      layout = withKeys(layout, read.discoveries);
      if (layout.names.length > LIMITS.columns) throw tooWide();
    }
  } catch (error) {
    if (error instanceof Refusal) throw new RowgateError({ message: error.message, place: { file: source.name } });
    throw error;
  }
}

function readStretches(disk: Disk, source: Source, layout: Layout) {
  const { names, start, end } = layout;
  const reader = new RecordReader(disk, source.file, layout, CHUNK_BYTES, names.length);
  const { chunk } = reader;
  const wanted = Math.max(WANTED.leastRows, Math.min(WANTED.mostRows, WANTED.cells / Math.max(1, names.length)));
  const gathered = names.map(() => ({ cells: [] as string[], kinds: new Int32Array(NULL) }));
  const discoveries = new Map<string, string[]>();
  let [rows, bytes] = [0, 0];

  const take = (row: number) => {
    for (const [field, { cells, kinds }] of gathered.entries()) {
      const slot = field * chunk.capacity + row;
      const kind = chunk.cellKind[slot];
      const text = kind < NULL ? decode(chunk.store.bytes, chunk.cellStart[slot], chunk.cellEnd[slot]).trim() : "";
      cells.push(chunk.store.ascii ? text : text.normalize());
      if (text !== "") kinds[kind]++;
    }
    rows++;
    bytes += chunk.end[row] - chunk.start[row];
  };

  reader.seek(start);
  for (let stretch = 1; stretch <= STRETCHES; stretch++) {
    const share = stretch / STRETCHES;
    const stop = start + Math.ceil((end - start) * share);
    const hasRoom = () => rows < wanted * share && bytes < WANTED.bytes * share;
    // Broken records fill no room, and a source may have no others.
    const limit = Math.min(stop, reader.position + WANTED.bytes / STRETCHES);
    while (hasRoom() && reader.read(limit)) {
      for (let row = 0; row < chunk.count && hasRoom(); row++) if (chunk.fault[row] === 0) take(row);
    }
    for (const path of reader.scanner.takeDiscoveries?.() ?? []) discoveries.set(JSON.stringify(path), path);
    if (reader.position < stop && stop < end) reader.seek(reader.guessStart(stop));
  }

  const columns = gathered.map(({ cells, kinds }, field): SampledColumn => {
    const values = sum(kinds);
    const stored = kinds[NESTED] * 2 > values ? "json" : source.table?.columns[field]?.type;
    const typed = isTyped(source, field) || kinds[TEXT] < 0.9 * values;
    return {
      name: names[field],
      cells,
      stored: stored === "string" ? undefined : stored,
      typed,
      json: "paths" in layout,
    };
  });
  return { sample: { layout, columns, rows }, discoveries: [...discoveries.values()] };
}
