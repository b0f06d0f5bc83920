import { code, RowgateError } from "@rowgate/core";
import { withoutSecrets } from "../address.ts";

export interface TableAddress {
  url: string;
  /** Without its secrets. */
  shown: string;
  schema?: string;
  table: string;
}

/** PostgreSQL cuts a longer name short, and it might then be another table's. */
const LONGEST_NAME_BYTES = 63;

const NAME = /"(?:[^"]|"")+"|[^."][^.]*/.source;
const TABLE = new RegExp(`^(?:(${NAME})\\.)?(${NAME})$`, "s");

/** Names are taken as they are written. One with a dot in it goes in double quotes. */
export function parseAddress(address: string): TableAddress {
  const [, url, fragment = ""] = /^([^#]*)(?:#(.*))?$/s.exec(address) ?? [];
  const [, schema, table] = TABLE.exec(fragment) ?? [];
  // Were it read anyway, part of a password could be sent, or shown, as a host or a table.
  const hasStrayPassword = /^[^/]*\/\/[^/?#@]*:(\d*[^\d/?#@][^@]*[/?#]|\d*[?#]|\d*\/[^?#]*(?=@)).*@/s.test(address);
  if (hasStrayPassword || !URL.canParse(url.replace("@/", "@host/"))) {
    const hint = "Percent-encode any `#`, `/`, `?` or `@` in the password, or give it in `PGPASSWORD`.";
    throw new RowgateError({ message: "the PostgreSQL URL cannot be read", hint });
  }
  if (table === undefined) {
    const hint = "Write it as `postgres://user@host/database#schema.table`.";
    throw new RowgateError({ message: `${withoutSecrets(url)} names no table`, hint });
  }
  const unquoted = (name: string) => (name.startsWith('"') ? name.slice(1, -1).replaceAll('""', '"') : name);
  const shown = `${withoutSecrets(url)}#${fragment}`;
  return { url, shown, schema: schema && refuseLong(unquoted(schema)), table: refuseLong(unquoted(table)) };
}

export function refuseLong(name: string): string {
  if (Buffer.byteLength(name) <= LONGEST_NAME_BYTES) return name;
  throw new RowgateError({ message: `the name ${code(name)} is longer than PostgreSQL's ${LONGEST_NAME_BYTES} bytes` });
}
