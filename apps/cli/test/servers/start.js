// Starts PostgreSQL and SeaweedFS on loopback, each with a folder and ports of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

export const PASSWORD = "s3cret-word";

export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

export async function serve(folder, [program, ...args], options, isUp, signal) {
  const child = spawn(program, args, { cwd: folder, stdio: "ignore", ...options });
  await once(child, "spawn").catch(() => Promise.reject(new Error(`${program} is not installed: see CONTRIBUTING.md`)));
  const ended = once(child, "exit");
  const stop = async () => {
    child.kill(signal);
    await ended;
    rmSync(folder, { recursive: true, force: true });
  };
  for (const deadline = Date.now() + 90_000; !(await isUp().catch(() => false)); await setTimeout(200)) {
    if (child.exitCode === null && Date.now() < deadline) continue;
    await stop();
    throw new Error(`${program} did not start`);
  }
  return stop;
}

/** Debian keeps the server's programs off the path. */
function postgresProgram(name) {
  const debian = "/usr/lib/postgresql";
  return existsSync(debian) ? join(debian, String(Math.max(...readdirSync(debian).map(Number))), "bin", name) : name;
}

export async function startPostgres({ tls = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "rowgate-postgres-"));
  // It refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  writeFileSync(join(folder, "password"), PASSWORD);
  const setUp = [
    "-D",
    "data",
    "-U",
    "etl",
    "--pwfile=password",
    "-A",
    "scram-sha-256",
    "-E",
    "UTF8",
    "--no-locale",
    "-N",
  ];
  execFileSync(postgresProgram("initdb"), setUp, { cwd: folder, ...user });
  if (tls) {
    const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout data/server.key -out data/server.crt";
    execFileSync("openssl", request.split(" "), { cwd: folder, stdio: "pipe", ...user });
    appendFileSync(join(folder, "data/postgresql.conf"), "ssl = on\n");
  }
  const [port] = await freePorts(1);
  const url = `postgres://etl:${PASSWORD}@127.0.0.1:${port}`;
  const isUp = async () => execFileSync("psql", ["-Xc", "select", `${url}/postgres`], { stdio: "pipe" });
  const command = [postgresProgram("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", String(port), "-k", ""];
  return { url, stop: await serve(folder, command, user, isUp, "SIGINT") };
}

export async function startS3() {
  const folder = mkdtempSync(join(tmpdir(), "rowgate-s3-"));
  const identity = { name: "etl", credentials: [{ accessKey: "etl", secretKey: PASSWORD }], actions: ["Admin"] };
  writeFileSync(join(folder, "s3.json"), JSON.stringify({ identities: [identity] }));
  const names = ["s3", "master", "volume", "filer"].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const ports = await freePorts(names.length);
  const command = [
    ...[
      process.env.WEED ?? "weed",
      "server",
      "-dir=.",
      "-ip=127.0.0.1",
      "-ip.bind=127.0.0.1",
      "-master.telemetry=false",
    ],
    ...["-master.peers=none", "-master.volumeSizeLimitMB=64", "-volume.max=200"],
    ...["-s3", "-s3.ip.bind=127.0.0.1", "-s3.port.iceberg=0", "-s3.config=s3.json"],
    ...names.map((name, index) => `-${name}=${ports[index]}`),
  ];
  const url = `http://127.0.0.1:${ports[0]}`;
  const environment = {
    AWS_ENDPOINT_URL_S3: url,
    AWS_ACCESS_KEY_ID: "etl",
    AWS_SECRET_ACCESS_KEY: PASSWORD,
    AWS_REGION: "us-east-1",
    AWS_EC2_METADATA_DISABLED: "true",
  };
  // Asked politely, it takes half a minute to stop.
  return { environment, stop: await serve(folder, command, {}, () => fetch(url), "SIGKILL") };
}
