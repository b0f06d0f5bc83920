import { type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";

export interface Page<Item> {
  items: Item[];
  /** The cursor of the next page, if there is one. */
  next: string | null;
}

export interface Paging {
  limit: number;
  cursor?: string;
}

/** A cursor is the time and the key of a page's last row, so a late page costs no more than the first. */
export const TIME_CURSOR = /^-?\d{1,16}_\d{1,16}$/;

export function olderThan(cursor: string | undefined, time: SQLiteColumn, key: SQLiteColumn): SQL | undefined {
  if (cursor === undefined) return undefined;
  const [at, id] = cursor.split("_").map(Number);
  return sql`(${time}, ${key}) < (${at}, ${id})`;
}

/** `rows` was asked for one more than `limit`, which shows whether another page follows. */
export function pageOf<Row, Item>(
  rows: Row[],
  limit: number,
  placeOf: (row: Row) => number[],
  show: (row: Row) => Item,
): Page<Item> {
  return {
    items: rows.slice(0, limit).map(show),
    next: rows.length > limit ? placeOf(rows[limit - 1]).join("_") : null,
  };
}

export const NUMBER_CURSOR = /^\d{1,15}$/;
