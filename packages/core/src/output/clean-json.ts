import { ByteBuffer, CLOSE_BRACE, COMMA, encode, OPEN_BRACE } from "../bytes.ts";
import type { Cells } from "../engine/cells.ts";
import type { Inspector } from "../engine/inspector.ts";
import { keptExtras, type Plan } from "../engine/plan.ts";
import { ABSENT, type Chunk, NESTED, TEXT } from "../records/chunk.ts";
import type { Format, JsonLayout } from "../records/layout.ts";
import { isTime } from "../values/types.ts";
import { PRESENT } from "../vector/vectors.ts";
import type { RowWriter } from "./clean.ts";
import { appendJsonString, appendJsonValue } from "./json-text.ts";

const NO_FIELD = -1;
const NULL_TEXT = encode("null");

/** A key of a clean record. Its value is its members' if it holds an object, else its cells', else its field's. */
interface Member {
  /** The key and its colon. */
  label: ByteBuffer;
  field: number;
  cells: Cells | undefined;
  members: Member[] | undefined;
}

function labelOf(key: string): ByteBuffer {
  const label = new ByteBuffer();
  label.appendText(`${JSON.stringify(key)}:`);
  return label;
}

function flatMember(cells: Cells): Member {
  return { label: labelOf(cells.name), field: NO_FIELD, cells, members: undefined };
}

/** The source's own shape, with the contract's names and without the fields that are left out. */
function membersOf({ paths }: JsonLayout, columns: Map<number, Cells>, omitted: Set<number>): Member[] {
  const byPath = new Map(paths.map((path, field) => [JSON.stringify(path), field]));
  const fieldAt = (path: string[], depth: number) => byPath.get(JSON.stringify(path.slice(0, depth))) ?? NO_FIELD;
  const all = paths.map(
    (path, field): Member => ({
      label: labelOf(path[path.length - 1]),
      field,
      cells: columns.get(field),
      members: undefined,
    }),
  );
  const top: Member[] = [];
  for (const [field, path] of paths.entries()) {
    const holder = path.length > 1 ? all[fieldAt(path, path.length - 1)] : undefined;
    if (holder) holder.members ??= [];
    if (omitted.has(field)) continue;
    const name = columns.get(field)?.name;
    const keys = name?.split(".");
    if (name !== undefined && keys?.length !== path.length) {
      all[field].label = labelOf(name);
      top.push(all[field]);
      continue;
    }
    for (const [depth, key] of keys?.entries() ?? []) all[fieldAt(path, depth + 1)].label = labelOf(key);
    (holder?.members ?? top).push(all[field]);
  }
  return top;
}

export class JsonRows implements RowWriter {
  readonly keepsSource: boolean;
  private readonly chunk: Chunk;
  private readonly members: Member[];

  constructor({ chunk, columns, extras, derived }: Inspector, plan: Plan, format: Format) {
    const { layout, binding } = plan;
    this.chunk = chunk;
    if (!("paths" in layout)) {
      this.keepsSource = false;
      this.members = [...columns, ...extras, ...derived].map(flatMember);
      return;
    }
    const dropped = keptExtras(plan).length > 0 ? [] : binding.extras.map(({ field }) => field);
    const omitted = new Set([...dropped, ...binding.replaced]);
    const bound = new Map(columns.map((cells, column) => [binding.fields[column], cells]));
    const isRenamed = layout.names.some((name, field) => (bound.get(field)?.name ?? name) !== name);
    const fitsLines = format === "json" || layout.indent === undefined;
    this.keepsSource = fitsLines && !isRenamed && omitted.size === 0 && derived.length === 0;
    this.members = [...membersOf(layout, bound, omitted), ...derived.map(flatMember)];
  }

  appendWhole(out: ByteBuffer, row: number): void {
    this.appendObject(out, this.members, row);
  }

  private appendObject(out: ByteBuffer, members: Member[], row: number): void {
    const { cellKind, capacity } = this.chunk;
    out.appendByte(OPEN_BRACE);
    const { length } = out;
    for (const member of members) {
      const slot = member.field * capacity + row;
      if (member.field !== NO_FIELD && cellKind[slot] === ABSENT) continue;
      if (out.length > length) out.appendByte(COMMA);
      out.appendRange(member.label, 0, member.label.length);
      this.appendValue(out, member, row, slot);
    }
    out.appendByte(CLOSE_BRACE);
  }

  private appendValue(out: ByteBuffer, { members, cells }: Member, row: number, slot: number): void {
    const { store, cellKind, cellStart, cellEnd } = this.chunk;
    if (members && cellKind[slot] === NESTED && store.bytes[cellStart[slot]] === OPEN_BRACE) {
      this.appendObject(out, members, row);
    } else if (!cells) {
      (cellKind[slot] === TEXT ? appendJsonString : appendJsonValue)(out, store, cellStart[slot], cellEnd[slot]);
    } else if (cells.text.state[row] === PRESENT) {
      const append = cells.type === "string" || isTime(cells.type) ? appendJsonString : appendJsonValue;
      append(out, store, cells.text.start[row], cells.text.end[row]);
    } else out.appendBytes(NULL_TEXT);
  }
}
