import { resultOf } from "@crosscheck/core/run/result";
import { type Statements, together } from "@crosscheck/db/statements";
import { changeCalls } from "../ledger/change-calls";
import { countResults } from "../ledger/count-results";
import { openCalls, outcomesOf, settlementsOf } from "../ledger/event-calls";
import type { EventBatch } from "../platform/event-batch";
import type { Services } from "../platform/services";
import { eventsOf, findWebhook } from "../webhooks/webhook";
import { endAttempts } from "./end-attempts";
import { rowsOf } from "./event-rows";
import { enterQueue, firstOfTheirKind } from "./review/enter-queue";
import { queueEndings } from "./review/queue-endings";
import { blindPercent } from "./review/sampling";
import { storeRows } from "./store-rows";

/**
 * Stores the events of any number of attempts, and all that follows from them, in a fixed number of
 * statements. The caller holds the lock on each attempt's row. Gives how many review items came or went.
 */
export async function appendEvents(
  { queues }: Services,
  tx: Statements,
  batches: EventBatch[],
): Promise<number> {
  const endings = batches.filter(({ events }) => events.some(({ type }) => type === "ended"));
  const unbooked = batches.filter(({ booked }) => !booked);
  const [, , ended, outcomes, percent] = await together(tx, [
    () => storeRows(tx, rowsOf(batches)),
    () => openCalls(tx, unbooked),
    () => endAttempts(tx, batches),
    () => outcomesOf(tx, unbooked),
    async () => (endings.length > 0 ? blindPercent(tx) : 0),
  ]);
  const { entering, dropped } = await queueEndings(tx, ended);
  const failures = ended.filter((attempt) => {
    const result = resultOf(attempt);
    const isOverBudget = attempt.inBatch && attempt.cause === "budget";
    return (result === "failed" || result === "inconclusive") && !isOverBudget;
  });
  const webhook = failures.length > 0 && (await findWebhook(tx));
  if (webhook && eventsOf(webhook).runs) {
    const news = await firstOfTheirKind(tx, failures);
    if (news.length > 0) await queues.webhooks.add(tx, news);
  }
  const ofBatches = new Set(ended.flatMap(({ runId, inBatch }) => (inBatch ? runId : [])));
  const maybeLive = endings.filter(({ runId }) => !ofBatches.has(runId));
  const [entered] = await together(tx, [
    () => enterQueue(tx, entering, percent),
    // Last, because every worker adds to the same rollup rows and holds them until it commits.
    () => countResults(tx, maybeLive, 1),
    () => changeCalls(tx, [...settlementsOf(unbooked), ...outcomes]),
  ]);
  return entered + dropped;
}
