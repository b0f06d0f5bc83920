import { pipeline } from "node:stream/promises";
import { RowgateError } from "@rowgate/core";
import { needsWording } from "../files/failure.ts";
import { identifier } from "../identifier.ts";
import { Client, copyFrom, copyTo, DatabaseError } from "../libraries/postgres.ts";
import type { TableAddress } from "./address.ts";

const CONNECT_SECONDS = 15;

/** Values cross as text, which must not depend on the server's or the user's settings. */
const SETTINGS = `
  set local client_encoding = 'UTF8'; set local timezone = 'UTC'; set local datestyle = 'ISO, YMD';
  set local extra_float_digits = 1; set local standard_conforming_strings = on`;

const NETWORK: Partial<Record<string, string>> = {
  ECONNREFUSED: "the server refused the connection",
  ENOTFOUND: "the host's name is not known",
  EAI_AGAIN: "the host's name could not be looked up",
  ECONNRESET: "the connection was lost",
  EPIPE: "the connection was lost",
};

/** With these the server has turned TLS down: it has none, or its rules let this user in only without. */
const WANTS_PLAIN = /does not support SSL|pg_hba\.conf/;

export class Connection {
  private client: InstanceType<typeof Client>;
  private readonly abort = () => this.client.connection.stream.destroy();
  /** Rejects when the connection is lost, which a stream of `COPY` is not always told. */
  private readonly lost: Promise<never>;
  private onLost: (error: Error) => void = () => {};
  /** Told nothing, the library would send everything in the clear, where `psql` takes TLS if it is offered. */
  private readonly prefersTls: boolean;

  constructor(
    private readonly url: string,
    private readonly signal?: AbortSignal,
  ) {
    this.lost = new Promise((_, reject) => {
      this.onLost = reject;
    });
    this.lost.catch(() => {});
    this.prefersTls = !/[?&]ssl/.test(url) && !process.env.PGSSLMODE;
    this.client = this.newClient(this.prefersTls ? { rejectUnauthorized: false } : undefined);
  }

  private newClient(ssl: { rejectUnauthorized: false } | undefined) {
    const connectionTimeoutMillis = (Number(process.env.PGCONNECT_TIMEOUT) || CONNECT_SECONDS) * 1000;
    const settings = { connectionTimeoutMillis, keepAlive: true, fallback_application_name: "rowgate", ssl };
    return new Client({ connectionString: this.url, ...settings }).on("error", this.onLost);
  }

  async open(): Promise<void> {
    this.signal?.addEventListener("abort", this.abort);
    await this.client.connect().catch(async (error: Error) => {
      if (!this.prefersTls || !WANTS_PLAIN.test(error.message)) throw error;
      this.client.off("error", this.onLost).on("error", () => {});
      this.abort();
      this.client = this.newClient(undefined);
      await this.client.connect();
    });
  }

  async begin(mode: string): Promise<void> {
    await Promise.race([this.lost, this.client.query(`begin ${mode}; ${SETTINGS}`)]);
  }

  /** One statement, whatever the text holds. */
  query(text: string, values: unknown[] = []) {
    const query = { text, values, rowMode: "array", queryMode: "extended" } as const;
    return Promise.race([this.lost, this.client.query<unknown[]>(query)]);
  }

  async copyIn(sql: string, text: Iterable<Uint8Array | string>): Promise<void> {
    const copy = this.client.query(copyFrom(sql));
    await Promise.race([this.lost, pipeline(text, copy)]);
  }

  copyOut(query: string): AsyncIterable<Uint8Array> {
    const copy = this.client.query(copyTo(`copy (${query}) to stdout (format csv)`));
    this.lost.catch((error) => copy.destroy(error));
    return copy;
  }

  /** The server rolls back whatever was not committed. */
  async close(): Promise<void> {
    this.signal?.removeEventListener("abort", this.abort);
    await this.client.end();
  }
}

export function qualified({ schema, table }: Pick<TableAddress, "schema" | "table">): string {
  return schema === undefined ? identifier(table) : `${identifier(schema)}.${identifier(table)}`;
}

/** Words a failure of the server or the network. `withholds` leaves out a value that the message quotes. */
export function refusal(what: string, error: unknown, withholds = false): unknown {
  if (!needsWording(error)) return error;
  let cause = ("code" in error && NETWORK[String(error.code)]) || error.message;
  if (/^Connection terminated|not queryable/.test(cause)) cause = "the connection was lost";
  if (/timeout expired/.test(cause)) cause = "the server did not answer in time";
  if (/client password must be/.test(cause))
    cause = "the server wants a password: give it in the URL or in `PGPASSWORD`";
  if (error instanceof DatabaseError) {
    const column = /^COPY .*?, column (.*?): /s.exec(error.where ?? "")?.[1];
    // Class 22 is a fault in a value, and P0 the words of a trigger.
    if (withholds && error.code?.startsWith("22")) cause = cause.replace(/".*"/s, "(withheld)");
    if (withholds && error.code?.startsWith("P0")) cause = "a trigger or a function raised an exception";
    if (column !== undefined) cause += `, in the column \`${column}\``;
  }
  return new RowgateError({ message: `${what}: ${cause}` });
}
