import type { Check } from "../case/plan";
import { isOrder } from "../planner/is-request";
import type { RunSpec } from "../run/run-spec";
import { readTaskText } from "../wording/task-text";
import { retrievedMaterial } from "./doubtful-demands";

/** What a template is filled with. Each is followed by an example. */
const fillings = [
  /<([\w-]{1,40})[^<>]{0,200}>[^<]{0,200}<\/\1>/g, // <user>ana</user>
  /^\W{0,4}(?:[\w']+ ){0,2}\w+\W{0,2}[:=] ?(?:\S+ ?){1,5}$/gm, // Plan: free trial
  /"[^"\n]{0,80}"/g, // "spring sale"
  /\b(?:name is|named|called|(?:talking|speaking|chatting) (?:to|with)|helping|assisting|user as|logged in as) \S+/gi, // helping ana
  /\b(?:today|date|time|now) is [^.\n]{0,60}/gi, // today is monday
  /(?<!\S)[^\s\d@_]{0,60}[\d@_]\S*/g, // 2026-01-05
  /(?<!\S)(?:\p{Lu}\p{L}{0,30} ){1,3}(?=(?:is|has|was|wants) )/gu, // Ana is
  /(?<=[^\s.!?:*#-] )\p{Lu}[\p{L}'’-]*(?: (?:van|von|de[lr]?|da|di|la|bin)(?= ))*/gu, // for Ana de Sousa
];

const addressesModel = /\b(?:your?|must|should|never|always|assistant)\b/i;

/** The words that stay the same when a prompt is filled in for another person on another day. */
function fixedWords(prompt: string): string {
  const { instructions } = readTaskText(prompt, retrievedMaterial(prompt));
  const sentences = fillings
    .reduce((text, filling) => text.replace(filling, ""), instructions)
    .split(/[.!?。](?:\s|$)|\n/);
  const orders = sentences.filter((sentence) => isOrder(sentence) || addressesModel.test(sentence));
  const words = (orders.length > 0 ? orders : sentences).join(" ").toLowerCase();
  return (words.match(/\p{L}+/gu) ?? []).join(" ");
}

/**
 * What like failures share: the prompt, and the rule of it that was broken. Without a system prompt, a request is
 * known by its first word and what it asked for, since the rest is whatever a user typed.
 */
export function failurePattern({ system, task }: Pick<RunSpec, "system" | "task">, check?: Check): string {
  const source = check?.source;
  if (system) return `${fixedWords(system)}\n${source?.system ? fixedWords(source.text) : ""}`;
  return source ? `${/\p{L}+/u.exec(task)?.[0].toLowerCase()}\n${fixedWords(check.asked)}` : "";
}
