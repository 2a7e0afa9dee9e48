import { getBatch } from "../batches/get-batch";
import { runningAmong } from "../batches/while-running";
import type { Services } from "../platform/services";

/** Has the figures of those batches that have ended computed and kept, so that no page has dozens to sum at once. */
export async function sumEndedBatches(services: Services, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const running = await runningAmong(services.database.prisma, ids);
  for (const id of ids) if (!running.has(id)) await getBatch(services, id);
}
