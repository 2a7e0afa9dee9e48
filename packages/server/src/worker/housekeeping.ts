import { restoredSetting } from "@crosscheck/db/backup/restore-backup";
import { runningAmong } from "../batches/batch-cache";
import { getBatch } from "../batches/get-batch";
import type { Services } from "../platform/services";

/** After a restore, gives each unfinished attempt a new job. Of several workers, the first to start does it. */
export async function requeueRestored({ database, queues }: Services): Promise<void> {
  await database.prisma.$transaction(async (tx) => {
    if ((await tx.setting.deleteMany({ where: { key: restoredSetting } })).count === 0) return;
    const attempts = await tx.$queryRaw<{ runId: string; attempt: number }[]>`
      UPDATE attempt SET lease = -1 WHERE status IN ('queued', 'running') RETURNING "runId"::text, number AS attempt`;
    if (attempts.length > 0) await queues.attempts.add(tx, attempts, attempts.length);
  });
}

/** Has the figures of those batches that have ended computed and kept, so that no page has dozens to sum at once. */
export async function sumEndedBatches(services: Services, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const running = await runningAmong(services.database.prisma, ids);
  for (const id of ids) if (!running.has(id)) await getBatch(services, id);
}
