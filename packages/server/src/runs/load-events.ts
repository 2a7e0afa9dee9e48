import type { Plan } from "@crosscheck/core/case/plan";
import type { RunEvent } from "@crosscheck/core/run/run-event";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { planOf } from "@crosscheck/core/run/run-state";
import type { Draft, DraftFile } from "@crosscheck/core/targets/draft";
import type { Transaction } from "@crosscheck/db/database";
import { storedText } from "../platform/pruned";
import type { AttemptKey } from "../platform/queue";
import type { DraftHead, StoredEvent } from "./event-rows";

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

/** An attempt's events as the pipeline yielded them. It refuses a pruned run. */
export async function loadEvents(db: Transaction, { runId, attempt }: AttemptKey): Promise<RunEvent[]> {
  const where = { runId, attempt };
  const events = await storedEvents(db, where);
  // Read after the events, so that every draft that they name is committed.
  const drafts =
    events.length === 0
      ? []
      : await db.draft.findMany({ where, include: { files: { orderBy: { position: "asc" } } } });
  return withDrafts(events, (head) => {
    const stored = drafts.find(({ number }) => number === head.number);
    if (!stored) throw new Error(`Draft ${head.number} of run ${runId} is missing from the database`);
    return { ...head, ...draftBulk(stored, stored.files), thinking: storedText(stored.thinking) };
  });
}

/** Only for showing a run together with its `prunedAt`: the drafts of a pruned one come blank. */
export async function loadEventsToShow(
  db: Transaction,
  { id: runId, prunedAt }: { id: string; prunedAt: Date | null },
  attempt: number,
): Promise<RunEvent[]> {
  if (!prunedAt) return loadEvents(db, { runId, attempt });
  const events = await storedEvents(db, { runId, attempt });
  return withDrafts(events, (head) => ({ ...head, reply: "", thinking: "", files: [] }));
}

/** What a draft's rows hold of it, but for its thinking. */
export function draftBulk(
  { reply, transcript }: { reply: Uint8Array | null; transcript: string | null },
  files: { path: string; content: Uint8Array | null; writtenBy: string }[],
): Pick<Draft, "reply" | "files" | "transcript"> {
  return {
    reply: storedText(reply),
    files: files.map(({ path, content, writtenBy }) => ({
      path,
      content: storedText(content),
      writtenBy: writtenBy as DraftFile["writtenBy"],
    })),
    ...(transcript !== null && { transcript: JSON.parse(transcript) }),
  };
}

async function storedEvents(db: Transaction, where: AttemptKey): Promise<StoredEvent[]> {
  const rows = await db.event.findMany({ where, orderBy: { sequence: "asc" }, select: { data: true } });
  return rows.map(({ data }) => JSON.parse(data));
}

function withDrafts(events: StoredEvent[], whole: (head: DraftHead) => Draft): RunEvent[] {
  return events.map((event) => {
    if (event.type === "drafted") return { ...event, draft: whole(event.draft) };
    return event.type === "sent-back"
      ? { ...event, previous: event.previous && whole(event.previous) }
      : event;
  });
}
