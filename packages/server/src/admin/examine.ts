import { plural } from "@crosscheck/core/text/format";
import type { Database } from "@crosscheck/db/database";
import { createProviders, type Providers } from "@crosscheck/providers/providers";
import { listProjectBudgets } from "../ledger/project-budgets";
import { reconcile, repairRollups } from "../ledger/reconcile";
import { loadEndpoints } from "../platform/endpoints/load-endpoints";
import { hasDatabase } from "../platform/has-database";
import { countLiveWorkers } from "../platform/presence";
import { openStorage, type ServiceOptions } from "../platform/services";
import { createVault } from "../platform/vault";

export async function* checkLedger(database: Database, repair: boolean): AsyncGenerator<Diagnosis> {
  const name = "Ledger";
  let found = await reconcile(database.prisma);
  const wrong = (): string =>
    Object.entries(found.wrongRows)
      .flatMap(([table, rows]) => (rows > 0 ? `${plural(rows, "row")} of ${table}` : []))
      .join(", ");
  if (repair && wrong()) {
    await repairRollups(database);
    yield { name, status: "warning", message: `Repaired ${wrong()}` };
    found = await reconcile(database.prisma);
  }
  yield wrong()
    ? {
        name,
        status: "failed",
        message: `The calls do not add up to ${wrong()}. Run \`crosscheck doctor --repair\`.`,
      }
    : {
        name,
        status: "passed",
        message: `Every rollup is the sum of its calls, ${plural(found.calls, "call")} in all`,
      };
  if (found.strandedCalls > 0) {
    const message = `${plural(found.strandedCalls, "call")} of ended runs never settled, and no total includes them.`;
    yield { name, status: "failed", message };
  }
  for (const { project, share, warning, stoppedRuns } of await listProjectBudgets(database.prisma)) {
    const stopped = stoppedRuns > 0 ? `, which has stopped ${plural(stoppedRuns, "run")}` : "";
    const message = `The project ${project.name} has used ${Math.floor(share * 100)}% of this month's${stopped}`;
    if (warning || stopped) yield { name: "Budget", status: "warning", message };
  }
}

/** One thing that was looked at. A message that tells of a fault also says what to do. */
export interface Diagnosis {
  name: string;
  status: "passed" | "warning" | "failed";
  message: string;
}

/** Checks an installation. One part that is broken does not keep the others from being looked at. */
export async function* examine(options: ServiceOptions, repair: boolean): AsyncGenerator<Diagnosis> {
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

async function checkDatabase({ prisma, mode }: Database, dataDir: string): Promise<Diagnosis> {
  const [row] = await prisma.$queryRaw<{ version: string; size: string }[]>`
    SELECT split_part(current_setting('server_version'), ' ', 1) AS version, pg_size_pretty(pg_database_size(current_database())) AS size`;
  const place = mode === "embedded" ? `embedded in ${dataDir}` : "at DATABASE_URL";
  return {
    name: "Database",
    status: "passed",
    message: `PostgreSQL ${row?.version} ${place}, ${row?.size}, with every migration`,
  };
}

async function checkQueue(database: Database): Promise<Diagnosis> {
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

async function checkProviders(providers: Providers): Promise<Diagnosis[]> {
  const health = await providers.health(new AbortController().signal);
  return health
    .filter(({ unused }) => !unused)
    .map(({ provider, url, reachable, version, problem }) => ({
      name: `Provider ${provider}`,
      status: reachable ? "passed" : "failed",
      message: problem ?? `Answers at ${url}${version ? `, version ${version}` : ""}`,
    }));
}
