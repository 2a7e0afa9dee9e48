import { plural } from "@crosscheck/core/text/format";
import type { Database } from "@crosscheck/db/database";
import { listProjectBudgets } from "../ledger/project-budgets";
import { reconcile, repairRollups } from "../ledger/reconcile";
import type { Checkup } from "./checkup";

export async function* checkLedger(database: Database, repair: boolean): AsyncGenerator<Checkup> {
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
