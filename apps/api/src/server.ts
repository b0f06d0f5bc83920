import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { isIPv6 } from "node:net";
import { setTimeout } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { RowgateError } from "@rowgate/core";
import { Examiner, readTrack } from "@rowgate/grader/exercises";
import { isLoopback } from "./access/admit.ts";
import { hasTokens } from "./access/tokens.ts";
import { createApp } from "./app.ts";
import { Classroom } from "./exercises/classroom.ts";
import { makeRound } from "./round.ts";
import { HOUR, MINUTE } from "./time.ts";
import { type UploadLimits, Uploads } from "./uploads/uploads.ts";
import { saveAddress } from "./workspace/address.ts";
import type { Workspace } from "./workspace/workspace.ts";

export interface ServerOptions {
  host: string;
  /** 0 takes any free one. */
  port: number;
  /** Where people reach it, if that is not where it listens. Alerts link there. */
  url?: string;
  uploads: UploadLimits;
  /** A folder of exercises to offer beside Rowgate's own. */
  exercises?: string;
}

export interface RunningServer {
  url: string;
  /** `locked` is a server that needs a token, when there is none yet. */
  access: "local" | "tokens" | "locked";
  stop(): Promise<void>;
}

export async function startServer(workspace: Workspace, options: ServerOptions): Promise<RunningServer> {
  // A proxy need not say that it is one, so an address elsewhere is taken as the sign.
  const loopback = isLoopback(options.host) && (!options.url || isLoopback(new URL(options.url).hostname));
  const uploads = new Uploads(workspace, options.uploads);
  const examiner = new Examiner();
  const classroom = new Classroom(workspace.db, readTrack(options.exercises), examiner);
  const { fetch } = createApp({ workspace, uploads, classroom, loopback });
  // Node's own limits would cut a large upload short on a slow line, and close a connection that a proxy still counts on.
  const limits = { requestTimeout: HOUR, keepAliveTimeout: 2 * MINUTE };
  const server = createServer(limits, getRequestListener(fetch, { overrideGlobalObjects: false }));
  const url = await listen(server, options);
  saveAddress(workspace.db, options.url?.replace(/\/$/, "") ?? url);

  const stopping = new AbortController();
  const rounds = makeRounds(workspace, stopping.signal);
  return {
    url,
    access: hasTokens(workspace.db) ? "tokens" : loopback ? "local" : "locked",
    async stop() {
      stopping.abort();
      const closed = once(server.close(), "close");
      examiner.stop();
      await uploads.stop();
      await Promise.race([closed, setTimeout(1000, undefined, { ref: false })]);
      server.closeAllConnections();
      await Promise.all([closed, rounds]);
    },
  };
}

async function listen(server: Server, { host, port }: ServerOptions): Promise<string> {
  const origin = (port: number) => `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  await once(server.listen(port, host), "listening").catch((cause: NodeJS.ErrnoException) => {
    const why = cause.code === "EADDRINUSE" ? "the port is in use" : cause.message;
    const hint = "Choose another with `--port` or `--host`.";
    throw new RowgateError({ message: `cannot listen at ${origin(port)}: ${why}`, hint }, { cause });
  });
  const address = server.address();
  return origin(typeof address === "object" && address ? address.port : port);
}

async function makeRounds(workspace: Workspace, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await makeRound(workspace).catch(console.error);
    await setTimeout(MINUTE, undefined, { signal }).catch(() => {});
  }
}
