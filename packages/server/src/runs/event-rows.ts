import type { RunEvent } from "@crosscheck/core/run/run-event";
import type { Draft } from "@crosscheck/core/targets/draft";
import { withStanding } from "@crosscheck/core/verifiers/claims/claim";
import { labelPairOf } from "@crosscheck/core/verifiers/expected/compared";
import type { Finding } from "@crosscheck/core/verifiers/finding";
import type { Prisma } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import type { EventBatch } from "../platform/event-batch";
import type { AttemptKey } from "../platform/queue";
import { sha256 } from "../platform/secret";
import { searchText } from "./search-text";

export type DraftHead = Omit<Draft, "reply" | "thinking" | "files" | "transcript">;

/** An event as stored: the bulk of a draft is in rows of its own. */
export type StoredEvent =
  | Exclude<RunEvent, { type: "drafted" | "sent-back" }>
  | { type: "drafted"; draft: DraftHead }
  | { type: "sent-back"; notes: string[]; previous: DraftHead | null };

type Base64<Row, Column extends string> = Omit<Row, Column> & Record<Column, string>;

export interface NewRows {
  events: Prisma.EventCreateManyInput[];
  drafts: Base64<Prisma.DraftCreateManyInput, "reply" | "thinking">[];
  files: Base64<Prisma.FileCreateManyInput, "content">[];
  findings: Prisma.FindingCreateManyInput[];
  claims: Prisma.ClaimCreateManyInput[];
  scores: Prisma.ScoreCreateManyInput[];
}

/** The rows that events add, by table. */
export function rowsOf(batches: EventBatch[]): NewRows {
  const rows: NewRows = {
    events: [],
    drafts: [],
    files: [],
    findings: [],
    claims: [],
    scores: [],
  };
  for (const { runId, attempt, sequence, events } of batches) {
    for (const [index, event] of events.entries()) {
      const data = JSON.stringify(addRows(rows, { runId, attempt }, event));
      rows.events.push({ runId, attempt, sequence: sequence + index, type: event.type, data });
    }
  }
  return rows;
}

/** About how many characters the events add. */
export function bulkOf({ events }: EventBatch): number {
  const texts = events.flatMap((event) =>
    event.type === "drafted"
      ? [
          event.draft.reply,
          event.draft.thinking,
          JSON.stringify(event.draft.transcript ?? []),
          ...event.draft.files.map(({ content }) => content),
        ]
      : [],
  );
  return texts.reduce((sum, text) => sum + text.length, 0);
}

function addRows(rows: NewRows, key: AttemptKey, event: RunEvent): StoredEvent {
  if (event.type === "drafted") return { ...event, draft: addDraft(rows, key, event.draft) };
  if (event.type === "sent-back")
    return { ...event, previous: event.previous && addDraft(rows, key, event.previous) };
  if (event.type === "verified") {
    const of = { ...key, draft: event.draft };
    for (const [position, finding] of event.findings.entries()) {
      rows.findings.push({ ...of, position, ...findingColumns(finding) });
    }
    for (const [position, { kind, claimed, observed, holds, standing }] of event.claims
      .map(withStanding)
      .entries()) {
      rows.claims.push({
        ...of,
        position,
        kind,
        claimed: asText(claimed),
        observed: asText(observed),
        holds,
        standing,
      });
    }
  } else if (event.type === "answered") {
    for (const { position, finding } of event.findings) {
      const row = { ...key, draft: event.draft, position, ...findingColumns(finding) };
      // One statement cannot both add a row and change it.
      const at = rows.findings.findLastIndex(
        (other) =>
          other.runId === key.runId &&
          other.attempt === key.attempt &&
          other.draft === row.draft &&
          other.position === position,
      );
      rows.findings[at < 0 ? rows.findings.length : at] = row;
    }
  } else if (event.type === "scored") {
    const { judge, rubric, composite } = event.score;
    const criteria = Object.fromEntries(event.score.criteria.map(({ id, score }) => [id, score]));
    rows.scores.push({
      ...key,
      draft: event.draft,
      judge: storable(judge),
      rubric: rubric.id,
      rubricVersion: rubric.version,
      composite,
      criteria,
    });
  }
  return event;
}

function addDraft(
  rows: NewRows,
  key: AttemptKey,
  { reply, thinking, files, transcript, ...head }: Draft,
): DraftHead {
  const { number, stage } = head;
  rows.drafts.push({
    ...key,
    number,
    stage,
    reply: base64(reply),
    thinking: base64(thinking),
    transcript: transcript && JSON.stringify(transcript),
    search: transcript && searchText(transcript),
  });
  for (const [position, { path, writtenBy, content: text }] of files.entries()) {
    const content = Buffer.from(text);
    rows.files.push({
      ...key,
      draft: number,
      position,
      path: storable(path),
      writtenBy,
      content: content.toString("base64"),
      size: content.length,
      sha256: sha256(content),
    });
  }
  return head;
}

const base64 = (text: string): string => Buffer.from(text).toString("base64");

function asText(value: string | number | null): string | null {
  return value === null ? null : storable(String(value));
}

function findingColumns(
  finding: Finding,
): Omit<Prisma.FindingCreateManyInput, "runId" | "attempt" | "draft" | "position"> {
  const { verifier, status, message } = finding;
  const { expected = null, given = null } = labelPairOf(finding) ?? {};
  return {
    verifier,
    status,
    message: storable(message),
    expectedLabel: storable(expected),
    givenLabel: storable(given),
  };
}
