// The one place that talks to Spark. Importing this module loads gRPC.

import { randomUUID } from "node:crypto";
import { debuglog } from "node:util";
import { RowgateError } from "@rowgate/core";
import { Client, credentials, Metadata, status, tableFromIPC } from "../libraries/spark.ts";
import type { Row } from "../sql/row.ts";
import type { Endpoint } from "./address.ts";
import { contentsOf, encoderOf, filesIn, INTERRUPT_ALL, type Method, pathOf } from "./protocol.ts";

/** What the statements rely on, whatever the cluster's defaults. */
const SETTINGS = {
  "spark.sql.session.timeZone": "UTC",
  "spark.sql.timestampType": "TIMESTAMP_LTZ",
  "spark.sql.datetime.java8API.enabled": "true",
  // A number that does not fit is an error, and is never rounded.
  "spark.sql.ansi.enabled": "true",
  "spark.sql.storeAssignmentPolicy": "ANSI",
  "spark.sql.decimalOperations.allowPrecisionLoss": "false",
  "spark.sql.legacy.decimal.retainFractionDigitsOnTruncate": "true",
  // Text in a literal is only text.
  "spark.sql.variable.substitute": "false",
  "spark.sql.parser.escapedStringLiterals": "false",
  // No file is passed over, nor a column that only some files have.
  "spark.sql.files.ignoreCorruptFiles": "false",
  "spark.sql.files.ignoreMissingFiles": "false",
  "spark.sql.parquet.mergeSchema": "true",
  "spark.sql.parquet.outputTimestampType": "TIMESTAMP_MICROS",
  "spark.sql.sources.partitionColumnTypeInference.enabled": "false",
  "spark.sql.variant.allowDuplicateKeys": "true",
  "spark.sql.sources.partitionOverwriteMode": "dynamic",
  // With version 2, each task puts its files in the target as it ends, though the job may yet fail.
  "mapreduce.fileoutputcommitter.algorithm.version": "1",
  // A struct's type is otherwise cut short after 25 fields.
  "spark.sql.debug.maxToStringFields": "1000000",
  // With many rules, analysing views again, inferring filters and describing the plan take longer than running it.
  "spark.sql.legacy.storeAnalyzedPlanForView": "true",
  "spark.sql.constraintPropagation.enabled": "false",
  "spark.sql.ui.explainMode": "simple",
  "spark.sql.maxPlanStringLength": "8k",
};

/** Any other statement's error may quote a value, whatever its class. */
const READS_NO_ROWS = /^(describe|create temporary view|create schema) /;

const CONNECT_MS = 20_000;
/** How long a cluster may take over tidying up after a run that has already ended. */
const PARTING_MS = 15_000;
/** A cluster that has gone silent is noticed by a ping. gRPC's servers allow one every five minutes. */
const CHANNEL = { "grpc.keepalive_time_ms": 300_000, "grpc.max_receive_message_length": 2 ** 27 };

/** What Spark refused or could not do. */
export class SparkFailure extends RowgateError {
  constructor(
    message: string,
    /** As in `TABLE_OR_VIEW_NOT_FOUND`. */
    readonly condition = "",
    hint?: string,
    /** Whether it came of reading rows, and so its text may have a value of theirs. */
    readonly mayQuote = false,
  ) {
    super({ message, hint });
  }
}

/** A session of its own, whose views, settings and jobs end with it. */
export class Session {
  /** Whether rows with `pii` values are being read, which an error might quote. */
  withholds = false;
  private readonly id = randomUUID();
  private names = 0;
  private readonly client: Client;
  private readonly metadata = new Metadata();
  private readonly undoing: string[] = [];
  private isReached = false;

  private constructor(
    private readonly endpoint: Endpoint,
    private signal?: AbortSignal,
  ) {
    const security = endpoint.isEncrypted ? credentials.createSsl() : credentials.createInsecure();
    this.client = new Client(`dns:${endpoint.authority}`, security, CHANNEL);
    for (const [name, value] of endpoint.headers) this.metadata.set(name, value);
  }

  static async with<Result>(
    endpoint: Endpoint,
    signal: AbortSignal | undefined,
    use: (session: Session) => Promise<Result>,
  ): Promise<Result> {
    const session = new Session(endpoint, signal);
    try {
      const pairs = Object.entries(SETTINGS).map(([key, value]) => ({ key, value }));
      await session.call("Config", { operation: { set: { pairs } } }, { signal, within: CONNECT_MS });
      session.isReached = true;
      return await use(session);
    } finally {
      await session.close();
    }
  }

  async run(text: string): Promise<void> {
    await this.execute({ command: { sql: { text } } }, text, { signal: this.signal });
  }

  /** From here on an interruption cancels nothing, since it could stop a commit halfway. */
  seeThrough(): void {
    this.signal?.throwIfAborted();
    this.signal = undefined;
  }

  /** Has it run when the session ends, however that is. The latest goes first. */
  undoWith(statement: string): void {
    this.undoing.unshift(statement);
  }

  /** Runs a statement that fails if another run has, so only its success is undone. No interruption parts the two. */
  async claim(text: string, undoing: string): Promise<void> {
    this.signal?.throwIfAborted();
    await this.execute({ command: { sql: { text } } }, text, {});
    this.undoWith(undoing);
  }

  unusedName(): string {
    return `_rowgate_${this.names++}`;
  }

  async view(query: string): Promise<string> {
    const name = this.unusedName();
    await this.run(`create temporary view ${name} as ${query}`);
    return name;
  }

  /**
   * A view whose rows are computed now, and held in the executors' memory or on their disks. Spark's cache would keep
   * the query too, to be planned again wherever the view is named.
   */
  async hold(text: string, copies = 1): Promise<string> {
    const [name, limits] = [this.unusedName(), { signal: this.signal }];
    const checkpoint = {
      relation: { sql: { text } },
      local: true,
      eager: true,
      storage: { disk: true, memory: true, copies },
    };
    const responses = await this.execute({ command: { checkpoint } }, text, limits);
    const input = responses.map(contentsOf).find((response) => response.checkpoint)?.checkpoint;
    await this.call("ExecutePlan", { plan: { command: { view: { input, name } } } }, limits);
    return name;
  }

  /** The same for keys that are joined to the rows. The cache tells Spark their size, so that few are broadcast. */
  async holdKeys(query: string): Promise<string> {
    const name = await this.hold(query, 2);
    this.undoWith(`uncache table ${name}`);
    await this.run(`cache table ${name}`);
    return name;
  }

  select(items: readonly string[], from: string): Promise<Row[]> {
    return this.rows(`select ${items.map((item) => `cast(${item} as string)`).join(", ")} from ${from}`);
  }

  /** Of a statement whose columns are all text. */
  async rows(text: string): Promise<Row[]> {
    const responses = await this.execute({ root: { sql: { text } } }, text, { signal: this.signal });
    return responses.flatMap((response) => {
      const { batch } = contentsOf(response);
      if (!batch) return [];
      const { children, numRows } = tableFromIPC(new Uint8Array(batch.data));
      return Array.from({ length: numRows }, (_, row): Row => children.map((column) => column.at(row)));
    });
  }

  async describe(query: string): Promise<{ name: string; type: string }[]> {
    const rows = await this.rows(`describe query ${query}`);
    return rows.map(([name, type]) => ({ name: name ?? "", type: type ?? "" }));
  }

  /** The URLs of the files that a relation reads, through any views. */
  async filesOf(relation: string): Promise<string[]> {
    const inputFiles = { plan: { root: { sql: { text: `table ${relation}` } } } };
    return (await this.call("AnalyzePlan", { inputFiles }, { signal: this.signal })).flatMap(filesIn);
  }

  private async close(): Promise<void> {
    const within = { within: PARTING_MS };
    // Trouble here must not hide how the run ended. Spark itself expires a session that is left.
    const parting = (work: Promise<unknown>) => work.catch((error) => debuglog("rowgate")(String(error)));
    if (this.isReached) {
      await parting(this.call("Interrupt", { interruptType: INTERRUPT_ALL }, within));
      for (const text of this.undoing) await parting(this.execute({ command: { sql: { text } } }, text, within));
      await parting(this.call("ReleaseSession", {}, within));
    }
    this.client.close();
  }

  private async execute(plan: object, text: string, limits: Limits): Promise<Buffer[]> {
    const started = Date.now();
    const responses = await this.call("ExecutePlan", { plan }, limits, !READS_NO_ROWS.test(text));
    debuglog("rowgate")("Spark took %d ms over: %s", Date.now() - started, text);
    return responses;
  }

  /** A single response is a stream of one. Spark cancels the jobs of a call whose client has gone. */
  private async call(
    method: Method,
    fields: object,
    { signal, within = Infinity }: Limits,
    mayQuote = false,
  ): Promise<Buffer[]> {
    signal?.throwIfAborted();
    const { user, agent = "rowgate" } = this.endpoint;
    const request = { sessionId: this.id, user: { userId: user }, clientType: agent, ...fields };
    const stream = this.client.makeServerStreamRequest(
      pathOf(method),
      encoderOf(method),
      (response) => response,
      request,
      this.metadata,
      { deadline: Date.now() + within },
    );
    const cancel = () => stream.cancel();
    signal?.addEventListener("abort", cancel);
    try {
      return await stream.toArray();
    } catch (error) {
      signal?.throwIfAborted();
      throw error instanceof Error && "code" in error && "details" in error
        ? this.failureOf(error.code, String(error.details), mayQuote)
        : error;
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  private failureOf(code: unknown, details: string, mayQuote: boolean): SparkFailure {
    const { authority, headers } = this.endpoint;
    const spark = `Spark at sc://${authority}`;
    const withoutUsers = details.trim().replace(/:\/\/[^/\s]*@/g, "://");
    const secrets = headers.map(([, value]) => value.replace(/^Bearer /, ""));
    const [said] = secrets.reduce((text, secret) => text.replaceAll(secret, "…"), withoutUsers).split(/\n| SQLSTATE/);
    if (code === status.UNAUTHENTICATED || code === status.PERMISSION_DENIED) {
      return new SparkFailure(`${spark} refused the token: ${said}`, "", "Add `/;token=TOKEN` to `--engine`.");
    }
    if (!this.isReached) {
      const hint = "`--engine` names a Spark Connect server. One behind TLS needs `/;use_ssl=true`.";
      return new SparkFailure(`cannot reach ${spark}: ${said.replace(/\.? Resolution note:.*/, "")}`, "", hint);
    }
    if (code === status.UNAVAILABLE || code === status.CANCELLED) {
      return new SparkFailure(`the connection to ${spark} was lost`);
    }
    const condition = /\[([A-Z_]+)(\.[A-Z_]+)?\]/.exec(details)?.[1] ?? "";
    if (!this.withholds || !mayQuote) return new SparkFailure(`Spark failed: ${said}`, condition, undefined, mayQuote);
    const message = `Spark failed with ${condition || "an error"}, whose text could show a \`pii\` value`;
    return new SparkFailure(message, condition, "The cluster's log has it.", mayQuote);
  }
}

interface Limits {
  signal?: AbortSignal;
  /** In milliseconds. */
  within?: number;
}
