import { type AuditReport, summariseAudit } from "@crosscheck/core/audit/summarise-audit";
import type { Totals } from "@crosscheck/core/ledger/totals";
import type { Verdict } from "@crosscheck/core/run/run-event";
import type { Services } from "../platform/services";
import { findTest, type JudgeTest, readTest, type TestRun } from "./judge-test";
import type { AuditAbout, AuditPart } from "./start-audit";

export interface Audit extends Omit<JudgeTest<AuditAbout, AuditPart>, "parts"> {
  rows: (AuditPart & TestRun & { runId: string })[];
  /** While this is above 0, the report is of the runs so far and its result means nothing. */
  pending: number;
  report: AuditReport;
  usage: Totals;
}

export interface AuditHead {
  id: string;
  judge: string;
  /** Null while it runs. */
  result: Verdict | null;
  reason: string | null;
  createdBy: string;
  createdAt: string;
}

export async function getAudit(services: Services, id: string): Promise<Audit> {
  const { parts, ...test } = await findTest<AuditAbout, AuditPart>(services, id, "audit");
  const read = await readTest(services, parts);
  const report = summariseAudit(read.rows);
  if (read.pending === 0) {
    const data = { result: report.result, reason: report.reasons.join(" ") };
    await services.database.prisma.judgeTest.updateMany({
      where: { id, OR: [{ result: null }, { NOT: data }] },
      data,
    });
  }
  return { ...test, ...read, report };
}

/** Keeps the result of every audit whose runs have ended since anyone last looked. */
async function settleAudits(services: Services): Promise<void> {
  const where = { kind: "audit", result: null };
  for (const { id } of await services.database.prisma.judgeTest.findMany({ where, select: { id: true } }))
    await getAudit(services, id);
}

type HeadRow = Omit<AuditHead, "createdAt"> & { createdAt: Date };
const headOf = (row: HeadRow): AuditHead => ({ ...row, createdAt: row.createdAt.toISOString() });

/** Each judge's latest audit that came to a result. One that was cut short lifts no flag. */
export async function standingAudits(services: Services): Promise<AuditHead[]> {
  await settleAudits(services);
  const rows = await services.database.prisma.$queryRaw<HeadRow[]>`
    SELECT DISTINCT ON (judge) id::text, judge, result, reason, "createdBy", "createdAt" FROM judge_test
    WHERE kind = 'audit' AND result IN ('passed', 'failed') ORDER BY judge, id DESC`;
  return rows.map(headOf);
}

export async function recentAudits({ database }: Services): Promise<AuditHead[]> {
  const rows = await database.prisma.$queryRaw<HeadRow[]>`
    SELECT id::text, judge, result, reason, "createdBy", "createdAt" FROM judge_test
    WHERE kind = 'audit' ORDER BY id DESC LIMIT 20`;
  return rows.map(headOf);
}
