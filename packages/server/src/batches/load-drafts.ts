import { planOf } from "@crosscheck/core/run/run-state";
import { storedSpec } from "@crosscheck/core/run/upgrade-spec";
import type { Draft } from "@crosscheck/core/targets/draft";
import type { Transaction } from "@crosscheck/db/database";
import type { StoredEvent } from "../runs/event-rows";
import { draftBulk } from "../runs/load-events";
import type { DraftKey, PlannedRun } from "./recipe";

/** Its `spec` has the plan of the draft's attempt. */
export interface StoredDraft extends PlannedRun {
  draft: Omit<Draft, "thinking">;
}

/** Drafts of many runs with those runs' specifications, in a fixed number of statements. It refuses pruned ones. */
export async function loadDrafts(db: Transaction, keys: DraftKey[]): Promise<StoredDraft[]> {
  const runId = { in: keys.map(([id]) => id) };
  const runs = await db.run.findMany({
    where: { id: runId },
    select: { id: true, spec: true, caseId: true, position: true, repeat: true },
  });
  const events = await db.event.findMany({ where: { runId, type: { in: ["drafted", "planned"] } } });
  const drafts = await db.draft.findMany({ where: { runId }, omit: { thinking: true } });
  const files = await db.file.findMany({ where: { runId }, orderBy: { position: "asc" } });
  return keys.map(([id, attempt, number]) => {
    const own = <Row extends { runId: string; attempt: number }>(rows: Row[]): Row[] =>
      rows.filter((row) => row.runId === id && row.attempt === attempt);
    const run = runs.find((row) => row.id === id);
    const stored = own(drafts).find((row) => row.number === number);
    const history = own(events).map(({ data }): StoredEvent => JSON.parse(data));
    const head = history
      .flatMap((event) => (event.type === "drafted" ? event.draft : []))
      .find((draft) => draft.number === number);
    if (!run || !stored || !head)
      throw new Error(`Draft ${number} of run ${id} is missing from the database`);
    const written = own(files).filter(({ draft }) => draft === number);
    const spec = storedSpec(run.spec);
    const { caseId, position, repeat } = run;
    const planning = history.find((event) => event.type === "planned") ?? null;
    return {
      spec: { ...spec, plan: planOf(spec, { planning }) },
      caseId,
      position,
      repeat,
      draft: { ...head, ...draftBulk(stored, written) },
    };
  });
}
