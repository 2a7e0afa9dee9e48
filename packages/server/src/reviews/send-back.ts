import { foldEvents } from "@crosscheck/core/run/run-state";
import type { Draft } from "@crosscheck/core/targets/draft";
import type { Transaction } from "@crosscheck/db/database";
import { supersedeCalls } from "../ledger/event-calls";
import type { AttemptKey } from "../platform/queue";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { appendEvents } from "../runs/append-events";
import { loadEvents } from "../runs/load-events";

/** Queues the attempt after this one, which begins with its delivered draft, its plan and the note. */
export async function startNextAttempt(
  services: Services,
  tx: Transaction,
  { runId, attempt }: AttemptKey,
  note: string,
): Promise<void> {
  const next = { runId, attempt: attempt + 1 };
  const waiting = {
    attempt: next.attempt,
    status: "queued",
    verdict: null,
    reason: null,
    cause: null,
    score: null,
    outcome: null,
  } as const;
  if ((await tx.run.updateMany({ where: { id: runId, attempt }, data: waiting })).count === 0) {
    throw new Refusal(409, "The run has a later attempt already, so this one cannot be sent back.");
  }
  const { drafts, ending, sentBack, planning } = foldEvents(await loadEvents(tx, { runId, attempt }));
  const delivered = drafts.find(({ number }) => number === ending?.draft) ?? sentBack?.previous;
  const notes = [...(sentBack?.notes ?? []), note].filter(Boolean);
  await tx.attempt.create({ data: { runId, number: next.attempt } });
  await appendEvents(services, tx, [
    {
      ...next,
      sequence: 0,
      events: [
        { type: "sent-back", notes, previous: delivered ? startingPoint(delivered) : null },
        ...(planning ? [{ type: "planned" as const, ...planning }] : []),
      ],
    },
  ]);
  await supersedeCalls(tx, [runId]);
  await services.queues.attempts.add(tx, [next]);
}

function startingPoint({ stage, reply, files, stop, usage, transcript }: Draft): Draft {
  return { number: 0, stage, reply, thinking: "", files, stop, usage, transcript };
}
