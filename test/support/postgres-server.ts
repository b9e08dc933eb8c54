import { execFile } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const DEBIAN = "/usr/lib/postgresql";

export function program(name: string) {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  return versions.map((version) => join(DEBIAN, version, "bin", name)).find(existsSync) ?? name;
}

/** PostgreSQL refuses to run as root. */
function call(name: string, ...args: string[]) {
  const [file = "", ...rest] = [
    ...(process.getuid?.() === 0 ? ["runuser", "-u", "postgres", "--"] : []),
    program(name),
    ...args,
  ];
  return promisify(execFile)(file, rest, { cwd: tmpdir() });
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A throwaway server on a free loopback port. Tests do without syncs; a benchmark must not. */
export async function startPostgres({ durable = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "errand-postgres-"));
  chmodSync(folder, 0o777);
  const data = join(folder, "data");
  const port = await freePort();
  const options = `-p ${port} -k ${folder} -c listen_addresses=127.0.0.1 -c max_connections=200 -c fsync=${durable ? "on" : "off"}`;
  const start = () => call("pg_ctl", "start", "-w", "-D", data, "-l", join(folder, "log"), "-o", options);
  const stop = () => call("pg_ctl", "stop", "-w", "-D", data, "-m", "immediate");
  await call("initdb", "-D", data, "-U", "errand", "-A", "trust", "-E", "UTF8", "--no-sync");
  await start();
  return {
    url: `postgres://errand@127.0.0.1:${port}`,
    start,
    stop,
    createDatabase: (name: string) => call("createdb", "-h", "127.0.0.1", "-p", String(port), "-U", "errand", name),
    async close() {
      await stop().catch(() => undefined);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
