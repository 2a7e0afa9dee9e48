import type { Database } from "@crosscheck/db/database";
import { leaseSeconds } from "./queue";

// Times are the database's, so that the clocks of several machines need not agree.

export async function announceWorker({ prisma }: Database, id: string, concurrency: number): Promise<void> {
  await prisma.$executeRaw`
    WITH forgotten AS (DELETE FROM worker WHERE "seenAt" < now() - interval '1 hour' AND id <> ${id}::uuid)
    INSERT INTO worker (id, concurrency, "seenAt") VALUES (${id}::uuid, ${concurrency}, now())
    ON CONFLICT (id) DO UPDATE SET "seenAt" = now()`;
}

export async function countLiveWorkers({ prisma }: Database): Promise<number> {
  const [row] = await prisma.$queryRaw<{ count: number }[]>`
    SELECT count(*)::int FROM worker WHERE "seenAt" > now() - make_interval(secs => ${leaseSeconds}::int)`;
  return row?.count ?? 0;
}
