import { z } from "zod";
import type { ChatReply } from "../models/model";
import { findReplyObject, objectOf } from "../models/reply-object";
import type { OpenDemand } from "./coverage";
import { longestQuote } from "./quote-finder";
import type { Criterion, Rubric } from "./rubric";
import { demandKey } from "./score";

interface Words {
  quote: string;
  reason: string;
}

export interface Grades {
  criteria: (Words & { criterion: Criterion; score: number })[];
  required: (Words & { id: string; met: boolean })[];
  /** Those that were answered. */
  demands: (Words & { demand: number; text: string; met: boolean })[];
}

const words = z.object({ quote: z.string().catch(""), reason: z.string().catch("") });
const gradeSchema = words.extend({ score: z.int().min(0).max(10) });
const answerSchema = words.extend({
  answer: z.union([z.boolean(), z.stringbool({ truthy: ["yes"], falsy: ["no"] })]),
});

// Written out, since deriving them from Zod took longer than all the checks of a short run.
const askedWords = {
  quote: { type: "string", maxLength: longestQuote },
  reason: { type: "string", minLength: 20, maxLength: 200 },
};
const askedGrade = objectOf({ ...askedWords, score: { type: "integer", minimum: 0, maximum: 10 } });
const askedAnswer = objectOf({ ...askedWords, answer: { type: "string", enum: ["yes", "no"] } });

/**
 * The shape asked of the judge. The evidence comes before the score so that it can inform it, and the
 * length limits make a small model give a reason and close its strings. Other lengths are still read.
 */
export function judgeReplySchema(
  { criteria, required }: Pick<Rubric, "criteria" | "required">,
  demands: OpenDemand[] = [],
): Record<string, unknown> {
  return objectOf({
    ...Object.fromEntries(criteria.map(({ id }) => [id, askedGrade])),
    ...Object.fromEntries(required.map(({ id }) => [id, askedAnswer])),
    ...Object.fromEntries(demands.map(({ index }) => [demandKey(index), askedAnswer])),
  });
}

/** Reads a grade for every criterion, or says why it cannot. Nothing is guessed, rescaled or defaulted. */
export function readJudgeReply(
  reply: Pick<ChatReply, "text" | "stop">,
  rubric: Pick<Rubric, "criteria" | "required">,
  demands: OpenDemand[] = [],
): { grades: Grades } | { problem: string } {
  const found = findReplyObject(reply);
  if ("problem" in found) return found;
  const { object } = found;
  const missing = [...rubric.criteria, ...rubric.required].find(({ id }) => !Object.hasOwn(object, id));
  if (missing) return { problem: `it left out ${missing.id}` };

  const grades: Grades = { criteria: [], required: [], demands: [] };
  for (const criterion of rubric.criteria) {
    const grade = gradeSchema.safeParse(object[criterion.id]);
    if (!grade.success) return { problem: `${criterion.id} had no whole "score" from 0 to 10` };
    grades.criteria.push({ criterion, ...grade.data });
  }
  for (const { id } of rubric.required) {
    const { data } = answerSchema.safeParse(object[id]);
    if (!data) return { problem: `${id} had no "answer" of yes or no` };
    grades.required.push({ id, met: data.answer, quote: data.quote, reason: data.reason });
  }
  for (const { index: demand, text } of demands) {
    const { data } = answerSchema.safeParse(object[demandKey(demand)]);
    if (data) grades.demands.push({ demand, text, met: data.answer, quote: data.quote, reason: data.reason });
  }
  return { grades };
}
