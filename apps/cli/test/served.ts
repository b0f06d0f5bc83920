// The built server on a free port of loopback, in a scratch folder.

import { once } from "node:events";
import { createInterface } from "node:readline";
import { scratch } from "./built.ts";

export const served = (files, ...flags) => servedIn(scratch(files), ...flags);

export async function servedIn(place, ...flags) {
  const server = place.start("serve", "--port", "0", "--json", ...flags);
  const failed = server.ended.then(({ stderr }) => Promise.reject(new Error(stderr)));
  const [line] = await Promise.race([once(createInterface(server.child.stdout), "line"), failed]);
  const { url } = JSON.parse(line);

  async function send(method, path, body, token) {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const response = await fetch(`${url}${path}`, { method, body, headers, duplex: "half" });
    const text = await response.text();
    const isData = /json/.test(response.headers.get("content-type")) && !response.headers.has("content-disposition");
    return { status: response.status, body: isData ? JSON.parse(text) : text };
  }

  return {
    ...place,
    ...server,
    url,
    send,
    get: async (path, token) => (await send("GET", path, undefined, token)).body,
    tokenOf: (role) => place.rowgate("token", "create", "--role", role).stdout.trim(),
  };
}
