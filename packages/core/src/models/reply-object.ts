import { unfence } from "../text/fence";
import { separateAnswer } from "../text/separate-answer";
import type { ChatReply } from "./model";

export const cutOff = "it was cut off at the token limit";
export const onlyThought = "its thinking used up the token limit";

/** The JSON Schema of an object with just these members. */
export function objectOf(properties: Record<string, unknown>): Record<string, unknown> {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

/** The one JSON object that a model was asked to reply with, or why there is none. */
export function findReplyObject(
  reply: Pick<ChatReply, "text" | "stop">,
): { object: Record<string, unknown> } | { problem: string } {
  const spoken = separateAnswer(reply.text).answer;
  // A tag inside a bare object is part of a quote.
  const bare = parseObject(spoken);
  const answer = bare || parseObject(unfence(spoken)) ? spoken : afterThinking(spoken);
  const object = bare ?? findObject(answer, reply.stop === "length");
  if (!object) {
    const empty = answer.trim() === "";
    if (reply.stop === "length") return { problem: empty ? onlyThought : cutOff };
    return { problem: empty ? "it was empty" : "it was not one JSON object" };
  }
  return { object };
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
