import { z } from "zod";
import type { ChatReply } from "../models/model";
import type { OpenDemand } from "../plan/coverage";
import { unfence } from "../text/fence";
import { splitThinking } from "../text/split-thinking";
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

export const cutOff = "it was cut off at the token limit";
export const onlyThought = "its thinking used up the token limit";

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

function objectOf(properties: Record<string, unknown>): Record<string, unknown> {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

/**
 * The shape asked of the judge. The evidence comes before the score so that it can inform it, and the
 * length limits make a small model give a reason and close its strings. Other lengths are still read.
 */
export function judgeReplySchema(
  { criteria, required }: Rubric,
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
  rubric: Rubric,
  demands: OpenDemand[] = [],
): { grades: Grades } | { problem: string } {
  const spoken = splitThinking(reply.text).answer;
  // A tag inside a bare object is part of a quote.
  const bare = parseObject(spoken);
  const answer = bare || parseObject(unfence(spoken)) ? spoken : afterThinking(spoken);
  const object = bare ?? findObject(answer, reply.stop === "length");
  if (!object) {
    const empty = answer.trim() === "";
    if (reply.stop === "length") return { problem: empty ? onlyThought : cutOff };
    return { problem: empty ? "it was empty" : "it was not one JSON object" };
  }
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

const thinkingEnd = /<\/(?:think|thinking|reasoning)>|\[\/THINK\]/i;
const thinkingStart = /<(?:think|thinking|reasoning)>|\[THINK\]/i;

/** What follows the last thought, wherever its tags stand. A thought that never ends leaves no answer. */
function afterThinking(text: string): string {
  const rest = text.split(thinkingEnd).at(-1) ?? "";
  return thinkingStart.test(rest) ? "" : rest;
}

/**
 * Words or a code fence around the object are allowed. A second object is not, even half of one, and
 * nor are words that were cut off: either could have taken the first object back.
 */
function findObject(text: string, wasCutOff: boolean): Record<string, unknown> | null {
  const start = text.search(/\{\s*["'}]/);
  let end = text.lastIndexOf("}") + 1;
  // The words after it may hold braces of their own.
  for (let tries = 0; start >= 0 && end > start && tries < 5; tries++) {
    const object = parseObject(text.slice(start, end));
    const after = text.slice(end);
    if (object) return /\{\s*(?:["']|$)/.test(after) || (wasCutOff && /[^\s`]/.test(after)) ? null : object;
    end = text.lastIndexOf("}", end - 2) + 1;
  }
  return null;
}

function parseObject(text: string): Record<string, unknown> | null {
  try {
    return text.trimStart().startsWith("{") ? JSON.parse(text) : null;
  } catch {
    return null;
  }
}
