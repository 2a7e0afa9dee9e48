import { InputError } from "@crosscheck/core/input-error";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { overturns } from "@crosscheck/core/reviews/outcome";
import { verdictSchema } from "@crosscheck/core/run/run";
import { plural } from "@crosscheck/core/text/format";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { noteSchema, outcomeSchema, wrongSchema } from "../runs/review/review";
import { logAction } from "../team/audit-log";
import { filterSql, freeFor, queueFilterSchema } from "./queue-filter";

const groupDecisionSchema = queueFilterSchema.required({ cause: true }).extend({
  verdict: verdictSchema,
  upTo: z.uuid(),
  /** How many the reviewer was told that this decides. */
  offered: z.int().min(1, "Others have taken every item of this group."),
  outcome: outcomeSchema,
  note: noteSchema.default(""),
  wrong: wrongSchema.nullish(),
});

/** Decides a group's open items in one statement, apart from blind ones and those that someone else has taken. */
export async function decideGroup(
  { database, notices }: Services,
  actor: Actor,
  input: z.input<typeof groupDecisionSchema>,
): Promise<{ decided: number }> {
  requireRole(actor, "member", "decide reviews");
  const {
    verdict,
    upTo,
    offered,
    outcome,
    note,
    wrong: blamed,
    ...filter
  } = parseInput(groupDecisionSchema, input);
  const overturning = overturns(outcome, verdict);
  if (overturning && (note === "" || !blamed))
    throw new InputError("This overturns the verdicts. Give a reason, and name what was wrong.");
  const wrong = overturning ? blamed : null;
  if (wrong?.startsWith("verifier:") && wrong !== `verifier:${filter.cause}`)
    throw new InputError(`These items have the cause ${filter.cause}, so ${wrong} is not what failed them.`);
  const decided = await database.prisma.$transaction(async (tx) => {
    const count = await tx.$executeRaw`
      WITH chosen AS (
        SELECT i.id FROM review_item i
        WHERE i.outcome IS NULL AND NOT i.blind AND i.verdict = ${verdict}::"Verdict" AND i.id <= ${upTo}::uuid
          AND ${filterSql(filter, actor)} AND ${freeFor(actor)} AND (i."likeKey" IS NULL) = ${!filter.like}
        FOR NO KEY UPDATE SKIP LOCKED
      ), decided AS (
        UPDATE review_item i SET outcome = ${outcome}::"Outcome", wrong = ${wrong}, "decidedAt" = now(), "claimerId" = NULL, "claimedUntil" = NULL
        FROM chosen WHERE i.id = chosen.id RETURNING i.*
      ), listed AS (
        UPDATE run r SET outcome = d.outcome FROM decided d WHERE (r.id, r.attempt) = (d."runId", d.attempt)
      )
      INSERT INTO review ("itemId", "authorId", action, outcome, note, wrong, bulk)
      SELECT id, ${actor.id}, 'decided', outcome, ${note}, wrong, true FROM decided`;
    // The oldest of a live group expire by the second, so its count need only be no greater.
    if (filter.like ? count === 0 || count > offered : count !== offered)
      throw new Refusal(
        409,
        "Nothing was decided, since the group has changed. Check the new count, and send it again.",
      );
    await logAction(
      tx,
      actor,
      "Decided a group of reviews",
      `${plural(count, "item")}, ${verdict} on ${filter.cause}: ${outcome}`,
    );
    return count;
  });
  notices.publish({ type: "review", itemId: null });
  return { decided };
}
