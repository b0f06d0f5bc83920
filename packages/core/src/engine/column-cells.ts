import { ByteBuffer, encode, holdsAt, LINE_FEED } from "../bytes.ts";
import type { Column } from "../contract/model.ts";
import { appendJsonString } from "../output/json-text.ts";
import { UNBOUND } from "../records/binding.ts";
import { BOOLEAN, type Chunk, NUMBER, TEXT } from "../records/chunk.ts";
import { Refusal } from "../records/faults.ts";
import { skipValue } from "../records/json-syntax.ts";
import { isJson } from "../records/layout.ts";
import {
  AS_WRITTEN,
  NOT_INSIDE_OBJECT,
  OTHER_KIND,
  RESPELL,
  UNREADABLE,
  type ValueReader,
} from "../spelling/reading.ts";
import { readerFor } from "../spelling/value.ts";
import { type ColumnType, isNumber, isText } from "../values/types.ts";
import { recase } from "../vector/letter-case.ts";
import { type Printer, printAt, printerFor } from "../vector/print.ts";
import { Strings } from "../vector/strings.ts";
import { FALSE, INVALID, MISSING, Numbers, PRESENT, statesFor, Texts, TRUE, type Vector } from "../vector/vectors.ts";
import { addCounts, WordBuffer } from "../words.ts";
import { type Cells, FieldCells } from "./cells.ts";
import type { Plan } from "./plan.ts";

interface Parser {
  numbers: Numbers;
  /** For text, in the column's spelling. */
  spelled: ValueReader & { tally?: Int32Array };
  /** For JSON's own numbers and booleans, which have one spelling. */
  bare: ValueReader & { tally?: Int32Array };
  print: Printer;
}

/** A column of the contract: trimmed, with missing values recognised, normalized, and parsed to its type. */
export class ColumnCells implements Cells {
  readonly name: string;
  readonly type: ColumnType;
  readonly text: Texts;
  readonly value: Vector;
  /** Whether each cell is of the type, the rows where it is not, and for those the reader's verdict. */
  readonly truths: Uint8Array;
  readonly rejected = new WordBuffer();
  readonly verdicts: Uint8Array;

  private readonly column: Column;
  private readonly json: boolean;
  private readonly field: FieldCells | undefined;
  private readonly ownField: number;
  private readonly standIns: number[];
  /** In JSON, the fields of the objects that it is inside. */
  private readonly holders: number[];
  /** A companion's keys are looked up as text, even if JSON has them as numbers. */
  private readonly takesNumbers: boolean;
  private readonly missingValues: Uint8Array[];
  private readonly parser: Parser | undefined;
  private strings: Strings | undefined;

  constructor(
    private readonly chunk: Chunk,
    { contract, binding, layout, readings, gathered }: Plan,
    index: number,
  ) {
    const { store, capacity } = chunk;
    const column = contract.columns[index];
    const { name, type, trim } = column;
    const field = binding.fields[index];
    [this.column, this.name, this.type, this.json] = [column, name, type, isJson(layout.format)];
    this.field = field === UNBOUND ? undefined : new FieldCells(chunk, field, name, { json: this.json, trim });
    [this.ownField, this.standIns, this.takesNumbers] = [field, binding.standIns[index], gathered !== undefined];
    this.holders = "paths" in layout && field !== UNBOUND ? holdersOf(layout.paths, field) : [];
    this.text = this.field?.text ?? new Texts(store, capacity);
    this.parser = isText(type)
      ? undefined
      : {
          numbers: new Numbers(capacity),
          spelled: readerFor(type, column.format, readings[index]),
          bare: readerFor(type, undefined),
          print: printerFor(type),
        };
    this.value = this.parser?.numbers ?? new Texts(store, capacity);
    this.truths = statesFor(capacity);
    this.verdicts = new Uint8Array(capacity);
    this.missingValues = contract.missingValues.map(encode);
  }

  read(malformed: Int32Array): void {
    const { chunk, text, field } = this;
    if (this.rejected.length > 0) this.truths.fill(TRUE);
    this.rejected.length = 0;
    if (field) {
      for (const standIn of this.standIns) chunk.moveCells(standIn, this.ownField);
      field.read(malformed);
      for (const missing of this.missingValues) this.recognise(missing);
      if (this.json) this.checkKinds(field.kinds);
      for (const holder of this.holders) this.checkHolder(holder);
      if (this.column.normalize) recase(text, this.column.normalize, chunk.count, chunk.altered);
      if (this.parser) this.parse(this.parser, field.kinds);
      else if (this.type === "json" && !this.json) this.checkJson();
    } else {
      text.state.fill(MISSING);
      for (const row of malformed) text.state[row] = INVALID;
    }
    this.value.state.set(text.state);
    if (this.value instanceof Texts) this.compose(this.value);
  }

  /** How many cells of each shape have been read since it was last asked, if the column chooses among spellings. */
  takeTally(): Int32Array | undefined {
    const [spelled, bare] = [this.parser?.spelled.tally, this.parser?.bare.tally];
    const tally = spelled?.slice();
    if (this.json) addCounts(tally, bare);
    for (const counts of [spelled, bare]) counts?.fill(0);
    return tally;
  }

  private recognise(missing: Uint8Array): void {
    const { state, start, end, store } = this.text;
    for (let row = 0; row < this.chunk.count; row++) {
      if (end[row] - start[row] !== missing.length || state[row] !== PRESENT) continue;
      if (!holdsAt(store.bytes, start[row], missing)) continue;
      state[row] = MISSING;
      this.chunk.altered[row] = 1;
    }
  }

  private checkKinds(kinds: Uint8Array): void {
    const { chunk, text, type } = this;
    const ownKind = type === "boolean" ? BOOLEAN : isNumber(type) ? NUMBER : TEXT;
    for (let row = 0; row < chunk.count; row++) {
      const kind = kinds[row];
      if (text.state[row] !== PRESENT) chunk.altered[row] |= Number(kind === TEXT);
      else if (type === "json") this.keepAsJson(row, kind);
      else if (kind === ownKind || (kind === NUMBER && type === "string" && this.takesNumbers)) continue;
      else if (kind === TEXT || (kind === NUMBER && type === "boolean")) chunk.altered[row] = 1;
      else this.reject(row, OTHER_KIND);
    }
  }

  private checkHolder(holder: number): void {
    const { chunk, text } = this;
    for (let row = 0; row < chunk.count; row++) {
      if (text.state[row] === MISSING && chunk.holdsOtherThanObject(holder, row)) this.reject(row, NOT_INSIDE_OBJECT);
    }
  }

  /** The scanner took a string's quotes off. */
  private keepAsJson(row: number, kind: number): void {
    if (kind !== TEXT) return;
    const { store, start, end } = this.text;
    const from = store.length;
    appendJsonString(store, store, start[row], end[row]);
    [start[row], end[row]] = [from, store.length];
  }

  private checkJson(): void {
    const { store, state, start, end } = this.text;
    const cell = new ByteBuffer();
    for (let row = 0; row < this.chunk.count; row++) {
      if (state[row] !== PRESENT) continue;
      cell.length = 0;
      cell.appendRange(store, start[row], end[row]);
      if (!isJsonValue(cell)) this.reject(row, UNREADABLE);
    }
  }

  private parse({ numbers, spelled, bare, print }: Parser, kinds: Uint8Array): void {
    const { chunk, text } = this;
    const { start, end } = text;
    const { bytes } = chunk.store;
    const rest = spelled.readPlain?.(text, numbers, chunk.count);
    for (let i = 0; i < (rest ? rest.length : chunk.count); i++) {
      const row = rest ? rest[i] : i;
      if (text.state[row] !== PRESENT) continue;
      const verdict = (kinds[row] === TEXT ? spelled : bare).read(bytes, start[row], end[row], numbers, row);
      if (verdict === AS_WRITTEN) continue;
      if (verdict === RESPELL) {
        printAt(text, numbers, row, print);
        chunk.altered[row] = 1;
      } else this.reject(row, verdict);
    }
  }

  private reject(row: number, verdict: number): void {
    this.text.state[row] = INVALID;
    this.truths[row] = FALSE;
    this.verdicts[row] = verdict;
    this.rejected.push(row);
  }

  /** Rules see text in NFC, while clean output keeps it as it came. */
  private compose(value: Texts): void {
    const { text, chunk } = this;
    value.start.set(text.start);
    value.end.set(text.end);
    if (chunk.store.composed) return;
    this.strings ??= new Strings(text);
    this.strings.load(chunk.count);
    for (let row = 0; row < chunk.count; row++) {
      const cell = this.strings.at(row);
      const composed = cell.normalize();
      if (composed !== cell) value.set(row, composed);
    }
  }
}

function holdersOf(paths: string[][], field: number): number[] {
  const own = paths[field];
  if (own.length === 1) return [];
  return paths.flatMap((path, other) =>
    path.length < own.length && path.every((key, i) => key === own[i]) ? [other] : [],
  );
}

function isJsonValue(cell: ByteBuffer): boolean {
  const { length } = cell;
  cell.appendByte(LINE_FEED);
  try {
    return skipValue(cell, 0, length, 0) === length;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
