import { parseInput } from "@crosscheck/core/parse/parse-input";
import { Prisma, type Transaction } from "@crosscheck/db/database";
import { z } from "zod";
import type { Actor } from "../../platform/actor";
import type { StoredRun } from "../get-run";

export const revealSchema = z.object({
  reveal: z
    .enum(["true", "false"])
    .optional()
    .describe("`true` gives the verdicts that await a blind review too, for a program that needs them all."),
});

/** Whom an answer withholds verdicts from: nobody, where the query asks for them. */
export function readerOf(actor: Actor, query: unknown): Actor | undefined {
  return parseInput(revealSchema, query).reveal === "true" ? undefined : actor;
}

export const blindSchema = z
  .literal(true)
  .optional()
  .describe(
    "Someone else's run that awaits a blind review. Its verdict, reason, cause, score and findings are withheld until then.",
  );

/**
 * Whether the run `r` awaits a blind review, and so hides its verdict from the reader. Whoever started a run
 * is owed its verdict: their program is waiting for it. With no reader nothing is withheld.
 */
export function withheldFrom(reader: Actor | undefined): Prisma.Sql {
  if (!reader) return Prisma.sql`false`;
  return Prisma.sql`EXISTS (
    SELECT FROM review_item drawn JOIN run its ON its.id = drawn."runId"
    WHERE drawn."runId" = r.id AND drawn.blind AND its."createdById" <> ${reader.id})`;
}

export async function findWithheld(
  db: Transaction,
  reader: Actor | undefined,
  ids: string[],
): Promise<Set<string>> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT r.id::text FROM unnest(${ids}::uuid[]) r(id) WHERE ${withheldFrom(reader)}`;
  return new Set(rows.map(({ id }) => id));
}

const noResult = { verdict: null, reason: null, cause: null, score: null };

/** Laid over a run's row in a list. */
export const withheld = { ...noResult, blind: true } as const;

export async function runAsShown(db: Transaction, reader: Actor, run: StoredRun): Promise<StoredRun> {
  if (!(await findWithheld(db, reader, [run.id])).has(run.id)) return run;
  return {
    ...run,
    ...withheld,
    ...{ warnings: [], demands: [], draft: null, findings: [], claims: [], unsourced: [], judgement: null },
    // That of a repair holds what was wrong.
    transcript: null,
    attempts: run.attempts.map((attempt) => ({ ...attempt, ...noResult })),
  };
}
