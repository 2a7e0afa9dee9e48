import { plural } from "@crosscheck/core/text/format";
import type { Database } from "@crosscheck/db/database";
import { createProviders, type Providers } from "@crosscheck/providers/providers";
import { loadEndpoints } from "../platform/endpoints/load-endpoints";
import { hasDatabase } from "../platform/has-database";
import { countLiveWorkers } from "../platform/presence";
import { openStorage, type ServiceOptions } from "../platform/services";
import { createVault } from "../platform/vault";
import { checkLedger } from "./check-ledger";
import type { Checkup } from "./checkup";

/** Checks an installation. One part that is broken does not keep the others from being looked at. */
export async function* examine(options: ServiceOptions, repair: boolean): AsyncGenerator<Checkup> {
  const { environment } = options;
  let { endpoints } = environment;
  let database: Database | undefined;
  try {
    if (hasDatabase(environment)) {
      database = await openStorage(options, true);
      yield await checkDatabase(database, environment.dataDir);
      const settings = await loadEndpoints(database.prisma, { environment, vault: createVault(environment) });
      // The first is `ollama`, which is made from OLLAMA_HOST with its credentials.
      endpoints = settings.slice(1).map(({ endpoint }) => endpoint);
      yield await checkQueue(database);
      yield* checkLedger(database, repair);
    } else {
      const message = `There is none in ${environment.dataDir} yet. \`crosscheck serve\` makes it; CROSSCHECK_DATA_DIR or DATABASE_URL names another.`;
      yield { name: "Database", status: "warning", message };
    }
  } catch (error) {
    yield {
      name: "Database",
      status: "failed",
      message: error instanceof Error ? error.message : String(error),
    };
  } finally {
    await database?.close();
  }
  yield* await checkProviders(createProviders({ ...environment, endpoints }));
}

async function checkDatabase({ prisma, mode }: Database, dataDir: string): Promise<Checkup> {
  const [row] = await prisma.$queryRaw<{ version: string; size: string }[]>`
    SELECT split_part(current_setting('server_version'), ' ', 1) AS version, pg_size_pretty(pg_database_size(current_database())) AS size`;
  const place = mode === "embedded" ? `embedded in ${dataDir}` : "at DATABASE_URL";
  return {
    name: "Database",
    status: "passed",
    message: `PostgreSQL ${row?.version} ${place}, ${row?.size}, with every migration`,
  };
}

async function checkQueue(database: Database): Promise<Checkup> {
  const workers = await countLiveWorkers(database);
  const waiting = await database.prisma.run.count({ where: { status: { in: ["queued", "running"] } } });
  const message = `${plural(workers, "worker")} alive, ${plural(waiting, "run")} unfinished`;
  return workers === 0 && waiting > 0
    ? {
        name: "Queue",
        status: "warning",
        message: `${message}. Start \`crosscheck serve\` or \`crosscheck worker\`, and they carry on.`,
      }
    : { name: "Queue", status: "passed", message };
}

async function checkProviders(providers: Providers): Promise<Checkup[]> {
  const health = await providers.health(new AbortController().signal);
  return health
    .filter(({ unused }) => !unused)
    .map(({ provider, url, reachable, version, problem }) => ({
      name: `Provider ${provider}`,
      status: reachable ? "passed" : "failed",
      message: problem ?? `Answers at ${url}${version ? `, version ${version}` : ""}`,
    }));
}
