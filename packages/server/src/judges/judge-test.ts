import { outcomeOf } from "@crosscheck/core/audit/audit-spec";
import type { Reading } from "@crosscheck/core/audit/summarise-audit";
import { type Totals, totalsOf } from "@crosscheck/core/ledger/totals";
import { checkModels } from "@crosscheck/core/run/open-models";
import type { Verdict } from "@crosscheck/core/run/run-event";
import { validate as isUuid, v7 as uuid } from "uuid";
import { checkSpending } from "../ledger/check-spending";
import { callOf } from "../ledger/run-calls";
import { type Actor, requireRole } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { cancelRuns } from "../runs/cancel-runs";
import type { StoredEvent } from "../runs/event-rows";
import { type NewRun, queueRuns, runRow } from "../runs/queue-runs";
import { resumeRuns } from "../runs/resume-runs";
import { logAction } from "../team/audit-log";

type Kind = "audit" | "trial";

/** `About` is what the whole test is, and `Part` what each of its runs stands for. */
interface Design<About, Part> {
  about: About;
  parts: (Part & { runId: string })[];
}

export interface JudgeTest<About, Part> extends Design<About, Part> {
  id: string;
  judge: string;
  createdBy: string;
  createdAt: string;
}

/** Queues the runs of an audit or a trial. They are runs so that every call is in the ledger and its budgets. */
export async function startTest<About, Part>(
  services: Services,
  actor: Actor,
  test: { kind: Kind; judge: string; about: About },
  runs: (Pick<NewRun, "spec" | "projectId"> & { part: Part })[],
): Promise<{ id: string }> {
  const { kind, judge, about } = test;
  await checkModels({ producer: null, judge }, services.providers.open, new AbortController().signal);
  for (const [projectId, spec] of new Map(runs.map((run) => [run.projectId, run.spec])))
    await checkSpending(services, spec, projectId);
  const made = runs.map(({ part, ...run }) => ({
    part,
    row: runRow(actor, { ...run, caseId: null, purpose: kind }),
  }));
  const design: Design<About, Part> = {
    about,
    parts: made.map(({ part, row }) => ({ ...part, runId: row.id })),
  };
  const id = uuid();
  await services.database.prisma.$transaction(async (tx) => {
    await tx.judgeTest.createMany({
      data: [{ id, kind, judge, design: JSON.stringify(design), createdBy: actor.name }],
    });
    await queueRuns(
      services,
      tx,
      made.map(({ row }) => row),
    );
  });
  services.notices.publish({ type: "queued" });
  return { id };
}

export async function findTest<About, Part>(
  { database }: Services,
  id: string,
  kind?: Kind,
): Promise<JudgeTest<About, Part>> {
  const row = isUuid(id) ? await database.prisma.judgeTest.findFirst({ where: { id, kind } }) : null;
  if (!row) throw new Refusal(404, `There is no ${kind ?? "audit or trial"} with that id.`);
  const { judge, createdBy, createdAt, design } = row;
  return { id, judge, createdBy, createdAt: createdAt.toISOString(), ...JSON.parse(design) };
}

export interface TestRun extends Reading {
  pending: boolean;
  verdict: Verdict | null;
  cause: string | null;
  reason: string | null;
}

/** Each part with how its run stands, and what they all used. */
export async function readTest<Part extends { runId: string }>(
  { database: { prisma } }: Services,
  parts: Part[],
): Promise<{ rows: (Part & TestRun)[]; pending: number; usage: Totals }> {
  const ids = { in: parts.map(({ runId }) => runId) };
  const select = { id: true, status: true, verdict: true, cause: true, reason: true, score: true } as const;
  const runs = new Map(
    (await prisma.run.findMany({ where: { id: ids }, select })).map((run) => [run.id, run]),
  );
  const calls = await prisma.call.findMany({ where: { runId: ids } });
  // A pass without evidence is no score of the run's, but it is what the judge gave.
  const abstentions = await prisma.event.findMany({
    where: { runId: ids, type: "abstained" },
    orderBy: { attempt: "asc" },
  });
  const refused = new Map(
    abstentions.map(({ runId, data }) => [
      runId,
      (JSON.parse(data) as StoredEvent & { type: "abstained" }).score?.composite,
    ]),
  );
  const rows = parts.flatMap((part) => {
    const run = runs.get(part.runId);
    if (!run) return [];
    const { status, verdict, cause, reason, score } = run;
    const pending = status === "queued" || status === "running";
    return {
      ...part,
      pending,
      verdict,
      cause,
      reason,
      outcome: outcomeOf(run),
      score: score ?? refused.get(part.runId) ?? null,
    };
  });
  return { rows, pending: rows.filter(({ pending }) => pending).length, usage: totalsOf(calls.map(callOf)) };
}

export async function cancelTest(services: Services, actor: Actor, id: string): Promise<void> {
  requireRole(actor, "member", "cancel audits and trials");
  const { judge, parts } = await findTest(services, id);
  const stopped = await services.database.prisma.$transaction(async (tx) => {
    const open = await cancelRuns(
      services,
      tx,
      parts.map(({ runId }) => runId),
    );
    if (open.length > 0) await logAction(tx, actor, "Cancelled a test of a judge", judge);
    return open;
  });
  for (const runId of stopped) services.notices.publish({ type: "cancelled", runId });
}

/** Queues again the runs on which the judge was not heard. What it did answer stands. */
export async function resumeTest(services: Services, actor: Actor, id: string): Promise<void> {
  requireRole(actor, "member", "resume audits and trials");
  const { judge, parts } = await findTest(services, id);
  const unheard = (await readTest(services, parts)).rows.filter(({ outcome }) => outcome === "missing");
  await services.database.prisma.$transaction(async (tx) => {
    const resumed = await resumeRuns(
      services,
      tx,
      unheard.map(({ runId }) => runId),
    );
    if (resumed.length === 0)
      throw new Refusal(409, "None of its runs was stopped, or their drafts have been pruned.");
    await tx.judgeTest.update({ where: { id }, data: { result: null, reason: null } });
    await logAction(tx, actor, "Resumed a test of a judge", judge);
  });
  services.notices.publish({ type: "queued" });
}
