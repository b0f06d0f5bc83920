import { ByteBuffer, COMMA, LINE_FEED } from "../bytes.ts";
import type { Plan } from "../engine/plan.ts";
import { nameGiver } from "../records/binding.ts";
import { type Chunk, NULL, TEXT } from "../records/chunk.ts";
import { kindOf, UNDECODABLE, UNMENDED } from "../records/faults.ts";
import { repairOf } from "../records/layout.ts";
import { LEADING_COLUMNS, needsGuard, RAW_COLUMN, rawSlot } from "../records/repair.ts";
import { showBytes } from "../records/utf8.ts";
import { appendWhole } from "../vector/print.ts";
import { appendCell, appendGuardedCell } from "./csv-text.ts";
import { appendJsonString } from "./json-text.ts";

export interface Reasons {
  row: number;
  line: number;
  ids: string[];
  details: string[];
}

/** The fields that a source has of its own: not those that a quarantine file added, nor objects that hold others. */
export function ownFields({ binding }: Pick<Plan, "binding">): number[] {
  const { fields, doubled, extras, replaced } = binding;
  const all = [...fields, ...doubled.flatMap((column) => column.fields), ...extras.map(({ field }) => field)];
  return [...new Set([...all, ...replaced])].filter((field) => field >= 0).sort((a, b) => a - b);
}

/** Writes the lines of `quarantine.csv`. */
export class QuarantineWriter {
  readonly out = new ByteBuffer();
  private readonly cell = new ByteBuffer();
  private readonly encodedIds = new Map<string, ByteBuffer>();
  private readonly fields: number[];
  /** In JSON, the fields that have no column because the keys inside them do. */
  private readonly holders: number[];
  private readonly jsonFields: Set<number>;

  constructor(private readonly plan: Plan) {
    const { layout } = plan;
    this.fields = ownFields(plan);
    const isJsonColumn = (_: number, column: number) =>
      "paths" in layout && plan.contract.columns[column].type === "json";
    this.jsonFields = new Set(plan.binding.fields.filter(isJsonColumn));
    const own = new Set(this.fields);
    const paths = "paths" in layout ? layout.paths : [];
    const holding = new Set(paths.map((path) => JSON.stringify(path.slice(0, -1))));
    this.holders = paths.flatMap((path, field) =>
      !own.has(field) && holding.has(JSON.stringify(path)) ? [field] : [],
    );
  }

  appendHeader(): void {
    const giveName = nameGiver([...LEADING_COLUMNS, RAW_COLUMN]);
    const names = this.fields.map((field) => giveName(this.plan.layout.names[field], field));
    for (const name of [...LEADING_COLUMNS, ...names, RAW_COLUMN]) this.appendText(name);
    this.endLine();
  }

  appendRecord(chunk: Chunk, row: number, reasons: Reasons): void {
    const { out } = this;
    const { store, cellKind, cellStart, cellEnd, capacity } = chunk;
    appendWhole(out, reasons.row);
    out.appendByte(COMMA);
    appendWhole(out, reasons.line);
    out.appendByte(COMMA);
    if (reasons.ids.length === 1) this.appendId(reasons.ids[0]);
    else this.appendText(reasons.ids.join(";"));
    this.appendText(reasons.details.length === 1 ? reasons.details[0] : reasons.details.join("; "));
    for (const field of this.fields) {
      const slot = field * capacity + row;
      if (chunk.fault[row] !== 0 || cellKind[slot] >= NULL) out.appendByte(COMMA);
      else if (cellKind[slot] === TEXT && this.jsonFields.has(field))
        this.appendAsJson(store, cellStart[slot], cellEnd[slot]);
      else this.append(store, cellStart[slot], cellEnd[slot]);
    }
    this.appendRaw(chunk, row);
    this.endLine();
  }

  private appendId(id: string): void {
    const encoded = this.encodedIds.get(id) ?? new ByteBuffer();
    if (encoded.length === 0) {
      encoded.appendText(id);
      this.encodedIds.set(id, encoded);
    }
    this.append(encoded, 0, encoded.length);
  }

  private appendRaw(chunk: Chunk, row: number): void {
    const { store, start, end, fault } = chunk;
    const repair = repairOf(this.plan.layout);
    if (kindOf(fault[row]) === UNDECODABLE) this.appendText(showBytes(store.bytes, start[row], end[row]));
    else if (fault[row] === UNMENDED && repair) {
      const slot = rawSlot(chunk, repair, row);
      this.append(store, chunk.cellStart[slot], chunk.cellEnd[slot]);
    } else if (fault[row] !== 0 || this.hasValueWithoutColumn(chunk, row)) this.append(store, start[row], end[row]);
    else this.out.appendByte(COMMA);
  }

  /** As when `user` is a number, and the columns are `user.name` and `user.email`. */
  private hasValueWithoutColumn(chunk: Chunk, row: number): boolean {
    return this.holders.some((field) => chunk.holdsOtherThanObject(field, row));
  }

  /** A `json` column's string keeps its quotes, or it would not be JSON when it is given back. */
  private appendAsJson(store: ByteBuffer, start: number, end: number): void {
    const { cell } = this;
    cell.length = 0;
    appendJsonString(cell, store, start, end);
    this.append(cell, 0, cell.length);
  }

  private appendText(text: string): void {
    const { cell } = this;
    cell.length = 0;
    cell.appendText(text);
    this.append(cell, 0, cell.length);
  }

  private append(from: ByteBuffer, start: number, end: number): void {
    (needsGuard(from.bytes, start, end) ? appendGuardedCell : appendCell)(this.out, from, start, end, COMMA);
  }

  private endLine(): void {
    this.out.bytes[this.out.length - 1] = LINE_FEED;
  }
}
