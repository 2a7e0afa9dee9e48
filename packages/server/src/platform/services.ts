import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
import { type Database, type DatabaseOptions, openDatabase } from "@crosscheck/db/database";
import type { Providers } from "@crosscheck/providers/providers";
import { type Auth, createAuth } from "./auth";
import { DiskWatch } from "./disk-watch";
import { type Endpoints, openEndpoints } from "./endpoints/open-endpoints";
import type { Environment } from "./environment";
import { type Notices, openNotices } from "./notices";
import { openQueues, type Queues } from "./queue";
import { type ThreadPool, Threads } from "./threads/threads";
import { createVault, type Vault } from "./vault";

/** What every operation works with. A process has one. */
export interface Services {
  environment: Environment;
  database: Database;
  queues: Queues;
  notices: Notices;
  providers: Providers;
  verifiers: Registry;
  /** Those of them that the team has added. */
  ownVerifiers: Registry;
  endpoints: Endpoints;
  vault: Vault;
  auth: Auth;
  threads: Threads;
  disk: DiskWatch;
  /** Reports a failure that no user is waiting to hear of. */
  onError(error: unknown): void;
  /** Has `close` wait for work that still needs the database. */
  beforeClose(finish: () => Promise<unknown>): void;
  close(): Promise<void>;
}

export interface ServiceOptions {
  environment: Environment;
  migrationsDir: string;
  /** By default, the built-in ones. The threads must have the same. */
  verifiers?: Registry;
  openThreadPool?(): ThreadPool;
  onError(error: unknown): void;
}

export function databaseOptions(options: ServiceOptions, share: boolean): DatabaseOptions {
  const { environment, migrationsDir, onError } = options;
  return { url: environment.databaseUrl, dataDir: environment.dataDir, migrationsDir, share, onError };
}

export function openStorage(options: ServiceOptions, share = false): Promise<Database> {
  return openDatabase(databaseOptions(options, share));
}

/** Builds the services on an open database, which they then own. */
export async function openServices(
  database: Database,
  options: Omit<ServiceOptions, "migrationsDir">,
): Promise<Services> {
  const { environment, verifiers = builtInVerifiers } = options;
  const disk = new DiskWatch(database, environment.dataDir);
  const onError = (error: unknown): void => {
    disk.hear(error);
    options.onError(error);
  };
  const threads = new Threads(verifiers, options.openThreadPool);
  const vault = createVault(environment);
  const auth = await createAuth(database, environment);
  const queues = await openQueues(database, onError);
  const notices = await openNotices(database, onError);
  const endpoints = await openEndpoints(database, notices, { environment, vault });
  const finishers: (() => Promise<unknown>)[] = [];
  return {
    environment,
    database,
    queues,
    notices,
    providers: endpoints.providers,
    verifiers,
    ownVerifiers: verifiers.filter((verifier) => !builtInVerifiers.includes(verifier)),
    endpoints,
    vault,
    auth,
    threads,
    disk,
    onError,
    beforeClose: (finish) => void finishers.push(finish),
    async close() {
      await Promise.all(finishers.map((finish) => finish()));
      await threads.close();
      await queues.close();
      await endpoints.close();
      await notices.close();
      await database.close();
    },
  };
}
