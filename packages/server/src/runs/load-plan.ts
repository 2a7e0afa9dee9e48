import type { Plan } from "@crosscheck/core/case/plan";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { planOf } from "@crosscheck/core/run/run-state";
import type { Transaction } from "@crosscheck/db/database";
import type { AttemptKey } from "../platform/queue";

/** `planOf` for a caller that needs none of the attempt's other events. */
export async function loadPlan(
  db: Transaction,
  spec: RunSpec,
  { runId, attempt }: AttemptKey,
): Promise<Plan> {
  const row = await db.event.findFirst({
    where: { runId, attempt, type: "planned" },
    select: { data: true },
  });
  return planOf(spec, { planning: row && JSON.parse(row.data) });
}
