import { isIP } from "node:net";
import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import { getCookie } from "hono/cookie";
import { createMiddleware } from "hono/factory";
import type { Database } from "../database/connection.ts";
import type { Caller, Env } from "../http/route.ts";
import { Rejection } from "../rejection.ts";
import { isAnotherUser } from "./peer.ts";
import { findToken, hasTokens, stateOf } from "./tokens.ts";

export const SESSION_COOKIE = "rowgate_session";

const FORWARDING = /^(forwarded|via|x-real-ip|x-forwarded-.*|true-client-ip|cf-connecting-ip)$/;

export function isLoopback(host: string): boolean {
  return ["localhost", "::1", "[::1]"].includes(host.toLowerCase()) || (isIP(host) === 4 && host.startsWith("127."));
}

export function bearerOf(c: Context): string | undefined {
  return /^bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
}

/** Decides who is calling, or refuses. `isPublic` names the paths that hold no data, and so need no token. */
export function admit(options: { loopback: boolean; isPublic: (path: string) => boolean }) {
  return createMiddleware<Env & { Bindings: Partial<HttpBindings> }>(async (c, next) => {
    const { socket, httpVersion } = c.env?.incoming ?? {};
    const isOpen = options.loopback && !showsProxy(c, httpVersion) && !hasTokens(c.var.workspace.db);
    if (isOpen && !(socket && (await isAnotherUser(socket)))) c.set("caller", localCaller(c));
    else if (!options.isPublic(c.req.path)) c.set("caller", tokenHolder(c, c.var.workspace.db));
    await next();
  });
}

/** A proxy need not say that it is one. Many still speak HTTP/1.0, or pass on the address of the page that asks. */
function showsProxy(c: Context, httpVersion: string | undefined): boolean {
  const page = URL.parse(c.req.header("referer") ?? "");
  // A link on another site names that site too.
  const isServedElsewhere = page && !isLoopback(page.hostname) && c.req.header("sec-fetch-site") !== "cross-site";
  const isForwarded = [...c.req.raw.headers.keys()].some((name) => FORWARDING.test(name));
  return isServedElsewhere || isForwarded || httpVersion === "1.0";
}

/** This machine's user is trusted, but a page in their browser is not, even under a name that resolves to it. */
function localCaller(c: Context): Caller {
  const url = new URL(c.req.url);
  const host = `http://${c.req.header("host") ?? url.host}`;
  if (!isLoopback(url.hostname) || !URL.canParse(host) || !isLoopback(new URL(host).hostname))
    throw new Rejection(403, {
      field: "Host",
      message: "the `Host` is not this machine",
      hint: "Use 127.0.0.1 or localhost, or make a token with `rowgate token create`.",
    });
  refuseForeignPage(c, url.host);
  return { role: "admin", name: null };
}

function tokenHolder(c: Context, db: Database): Caller {
  const bearer = bearerOf(c);
  const secret = bearer ?? getCookie(c, SESSION_COOKIE);
  const hint = "Make one with `rowgate token create`, and send it as `Authorization: Bearer TOKEN`.";
  if (secret === undefined) throw new Rejection(401, { message: "this server needs a token", hint });

  const token = findToken(db, secret);
  const state = token ? stateOf(token, Date.now()) : "unknown";
  if (!token || state !== "active") throw new Rejection(401, { message: `the token is ${state}`, hint });
  // A browser adds the cookie by itself, whichever page asks. It says that the page is ours even behind a proxy.
  if (bearer === undefined && c.req.header("sec-fetch-site") !== "same-origin")
    refuseForeignPage(c, c.req.header("x-forwarded-host") ?? new URL(c.req.url).host);
  return { role: token.role, name: token.name };
}

function refuseForeignPage(c: Context, host: string): void {
  const origin = c.req.header("origin");
  if (origin === undefined || (URL.canParse(origin) && new URL(origin).host === host)) return;
  throw new Rejection(403, { field: "Origin", message: "a page of another `Origin` cannot use this server" });
}
