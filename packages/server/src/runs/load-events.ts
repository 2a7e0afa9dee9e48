import type { Draft, DraftFile, RunEvent } from "@crosscheck/core/run/run-event";
import type { Transaction } from "@crosscheck/db/database";
import { storedText } from "../platform/pruned";
import type { AttemptKey } from "../platform/queue";
import type { DraftHead, StoredEvent } from "./event-rows";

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
    const files = stored.files.map(draftFile);
    return { ...head, reply: storedText(stored.reply), thinking: storedText(stored.thinking), files };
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

export function draftFile(row: { path: string; content: Uint8Array | null; writtenBy: string }): DraftFile {
  return {
    path: row.path,
    content: storedText(row.content),
    writtenBy: row.writtenBy as DraftFile["writtenBy"],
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
