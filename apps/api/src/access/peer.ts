// Only its owner can read a workspace's files, but any user of the machine can reach loopback. Linux lists who owns
// each socket. Other systems do not say, and there every caller is taken for the owner.

import { readFile } from "node:fs/promises";
import type { Socket } from "node:net";

const TABLES = ["/proc/net/tcp", "/proc/net/tcp6"];
const ROOT = 0;
const NOBODY = -1;

const known = new WeakMap<Socket, Promise<boolean>>();

/** Whether the other end of a connection on loopback is of a user who is neither this process's nor root. */
export function isAnotherUser(socket: Socket): Promise<boolean> {
  const answer = known.get(socket) ?? lookUp(socket);
  known.set(socket, answer);
  return answer;
}

async function lookUp({ remotePort, localPort }: Socket): Promise<boolean> {
  // A caller that has hung up cannot be looked up, though its request may still be carried out.
  if (remotePort === undefined) return true;
  const portOf = (address = "") => Number.parseInt(address.slice(-4), 16);
  for (const table of TABLES) {
    const lines = (await readFile(table, "latin1").catch(() => "")).split("\n");
    const owners = lines
      .map((line) => line.trim().split(/ +/))
      .filter(([, own, other]) => portOf(own) === remotePort && portOf(other) === localPort)
      // A socket that its owner has closed has no inode, and is listed as root's.
      .map((fields) => (fields[9] === "0" ? NOBODY : Number(fields[7])));
    if (owners.some((user) => user !== ROOT && user !== process.geteuid?.())) return true;
  }
  return false;
}
