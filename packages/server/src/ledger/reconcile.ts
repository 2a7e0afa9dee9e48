import { type Database, Prisma, type Transaction } from "@crosscheck/db/database";
import { takeTurn } from "@crosscheck/db/take-turn";
import { logAction } from "../team/audit-log";
import { addTo, eachColumn, type Rollup, rollups, rowsFor } from "./rollups";

export interface Reconciliation {
  calls: number;
  /** Pending calls whose attempt has ended, which nothing will settle. */
  strandedCalls: number;
  /** Rows that differ from the sums of their calls, by table. */
  wrongRows: Record<string, number>;
}

/** What would have to be added to a rollup to make it right. One statement sees the calls and the sums alike. */
function corrections(rollup: Rollup): Prisma.Sql {
  const { table, keys, sums } = rollup;
  return Prisma.sql`
    SELECT ${eachColumn(keys)}, ${eachColumn(sums, (column) => `sum(${column}) AS ${column}`)} FROM (
      ${rowsFor(rollup)}
      UNION ALL SELECT ${eachColumn(keys)}, ${eachColumn(sums, (column) => `-${column}`)} FROM ${Prisma.raw(table)}
    ) sides GROUP BY ${eachColumn(keys)} HAVING ${eachColumn(sums, (column) => `sum(${column}) <> 0`, " OR ")}`;
}

/** Sums every call again and compares. It changes nothing, and is right while runs go on. */
export async function reconcile(db: Transaction): Promise<Reconciliation> {
  const wrongRows: Reconciliation["wrongRows"] = {};
  for (const rollup of rollups) {
    const [row] = await db.$queryRaw<
      { count: number }[]
    >`SELECT count(*)::int FROM (${corrections(rollup)}) wrong`;
    wrongRows[rollup.table] = row?.count ?? 0;
  }
  return {
    calls: await db.call.count(),
    strandedCalls: await db.call.count({
      where: { status: "pending", of: { status: { in: ["finished", "cancelled"] } } },
    }),
    wrongRows,
  };
}

/** Makes the rollups the sums of the calls again. Corrections add, as workers do, so runs can go on. */
export async function repairRollups({ prisma }: Database): Promise<void> {
  const options = { timeout: 3_600_000 };
  for (const rollup of rollups) {
    await prisma.$transaction(async (tx) => {
      // Two repairs at once would both add the same correction.
      await takeTurn(tx, "repair rollups");
      const rows = await tx.$executeRaw(addTo(rollup, corrections(rollup)));
      if (rows > 0) await logAction(tx, null, "Repaired a rollup", `${rollup.table}: ${rows} corrected`);
    }, options);
  }
}
