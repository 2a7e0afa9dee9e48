import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Database, openDatabase } from "@crosscheck/db/database";
import { withEmptyPglite } from "@crosscheck/db/testing/empty-pglite";
import { migrationsDir } from "@crosscheck/db/testing/test-database";
import type { Actor } from "@crosscheck/server/platform/actor";
import { createApiKey } from "@crosscheck/server/team/api-keys";
import { createFirstAdmin } from "@crosscheck/server/team/first-admin";
import { freePort, type Launched, launch } from "../../apps/cli/src/testing/crosscheck";
import { type Postgres, startPostgres } from "../../scripts/lib/start-postgres.mjs";

export type Mode = Database["mode"];

export const modes: readonly Mode[] = ["embedded", "postgres"];

export interface SiteOptions {
  mode: Mode;
  ollamaUrl: string;
  /** Where its data goes. By default, the system's temporary folder. */
  parent?: string;
  env?: Record<string, string>;
  /** Writes to the database before any server has started. */
  fill?(database: Database, admin: Actor): Promise<void>;
}

/** An installation with one admin, on which the built command can be started any number of times. */
export interface Site {
  url: string;
  apiKey: string;
  postgres: Postgres | undefined;
  /** What the next command is started with. */
  env: Record<string, string | undefined>;
  /** Starts the command without waiting for it. */
  launch(...args: string[]): Launched;
  start(...args: string[]): Promise<Launched>;
  /** By default a POST when there is a body. Throws for any status but 2xx. */
  send(
    path: string,
    body?: unknown,
    init?: { method?: string; headers?: Record<string, string> },
  ): Promise<Response>;
  /** The headers of a session, for what a key may not do. */
  signIn(): Promise<Record<string, string>>;
  json<Reply>(path: string, body?: unknown): Promise<Reply>;
  /** Works beside a running server too. */
  withDatabase<T>(work: (database: Database) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export async function openSite({
  mode,
  ollamaUrl,
  parent = tmpdir(),
  fill,
  ...options
}: SiteOptions): Promise<Site> {
  const postgres = mode === "postgres" ? startPostgres({ parent, durable: true }) : undefined;
  const dataDir = mkdtempSync(join(parent, "crosscheck-site-"));
  if (!postgres) await withEmptyPglite(dataDir);
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const env = {
    // An empty PATH keeps `serve` from starting an Ollama.
    PATH: "",
    PORT: String(port),
    DATABASE_URL: postgres?.url,
    CROSSCHECK_DATA_DIR: dataDir,
    CROSSCHECK_RATE_LIMIT: "1000000",
    OLLAMA_HOST: ollamaUrl,
    ...options.env,
  };
  const withDatabase: Site["withDatabase"] = async (work) => {
    const options = { url: postgres?.url, dataDir, migrationsDir, share: true, onError: console.error };
    const database = await openDatabase(options);
    return work(database).finally(database.close);
  };
  const account = { email: "admin@example.com", password: crypto.randomUUID() };
  const { apiKey } = await withDatabase(async (database) => {
    const admin = await createFirstAdmin(database, account);
    await fill?.(database, admin);
    return createApiKey({ database }, admin, { name: "rig" });
  });

  const launched: Launched[] = [];
  const launchHere: Site["launch"] = (...args) => {
    const command = launch(args, { env });
    launched.push(command);
    return command;
  };
  const send: Site["send"] = async (path, body, { method, headers } = {}) => {
    const response = await fetch(url + path, {
      method: method ?? (body === undefined ? "GET" : "POST"),
      body: body === undefined ? undefined : JSON.stringify(body),
      headers: { ...(!headers?.origin && { authorization: `Bearer ${apiKey}` }), ...headers },
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response;
  };
  return {
    url,
    apiKey,
    postgres,
    env,
    withDatabase,
    send,
    async signIn() {
      const { headers } = await send("/api/internal/sign-in", account, { headers: { origin: url } });
      return { origin: url, cookie: headers.getSetCookie()[0]?.split(";")[0] ?? "" };
    },
    json: async <Reply>(path: string, body?: unknown) => (await send(path, body)).json() as Promise<Reply>,
    launch: launchHere,
    async start(...args) {
      const command = launchHere(...args);
      await command.printed(/is ready/);
      return command;
    },
    async close() {
      await Promise.all(launched.map((command) => command.stop("SIGKILL")));
      postgres?.stop();
      rmSync(dataDir, { recursive: true });
    },
  };
}

export async function withSite<T>(options: SiteOptions, work: (site: Site) => Promise<T>): Promise<T> {
  const site = await openSite(options);
  return work(site).finally(site.close);
}
