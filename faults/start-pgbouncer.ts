import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { findProgram } from "../scripts/lib/find-program.mjs";
import type { Postgres } from "../scripts/lib/start-postgres.mjs";

/** Puts a real PgBouncer before the server for the current test, on a socket of its own. Gives its URL. */
export async function startPgBouncer({ url }: Postgres, ...settings: string[]): Promise<string> {
  const program = findProgram(["pgbouncer"], ["/usr/sbin"]);
  if (!program) throw new Error("This needs PgBouncer. On Debian: sudo apt-get install pgbouncer");
  const folder = mkdtempSync(join(tmpdir(), "crosscheck-pooler-"));
  chmodSync(folder, 0o777);
  const lines = [
    "[databases]",
    `postgres = host=${new URL(url).searchParams.get("host")} user=postgres`,
    "[pgbouncer]",
    `unix_socket_dir = ${folder}`,
    "auth_type = any",
    ...settings,
  ];
  writeFileSync(join(folder, "pgbouncer.ini"), lines.join("\n"));
  // It refuses to run as root.
  const nobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  const child = spawn(program, ["pgbouncer.ini"], { cwd: folder, ...nobody });
  const ended = once(child, "close");
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await ended;
    rmSync(folder, { recursive: true });
  });
  let log = "";
  await new Promise((resolve, reject) => {
    child.stderr.on("data", (text) => {
      log += text;
      if (log.includes("process up")) resolve(undefined);
    });
    ended.then(() => reject(new Error(`PgBouncer ended: ${log}`)), reject);
  });
  return `postgresql://postgres@localhost:6432/postgres?host=${folder}`;
}
