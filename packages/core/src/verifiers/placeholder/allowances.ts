import { sentenceBefore } from "../../text/sentence-around";
import { oneOf, phrase } from "../../text/word-list";
import { readTaskText } from "../../wording/task-text";
import type { Evidence } from "../verifier";
import type { Gap } from "./gap";

const unfinished =
  oneOf(`placeholders?, stubs?, stubbed, skeleton, scaffold(?:ing)?, boilerplate, pseudo-? ?code, starter code,
  todo comments?, (?<!(?:flask|jinja|django|helm|c\\+\\+) )template(?! (?:literal|string|engine|class|function)), an outline, mock-?up,
  wireframe, lorem ipsum, (?:dummy|filler) text, empty (?:function|method|bod)\\w+, fill[- ]in[- ]the[- ]blanks?`);
const asksForUnfinished = new RegExp(String.raw`\b${unfinished}\b`, "gi");
const rejects =
  /\b(?:no|not|never|without|avoid|replace|remove|fill (?:in|out)|complete|finish|implement|resolve)\b(?: \S+){0,4} $|n't (?:\S+ ){0,4}$/i;

const asksToFinish = /\b(?:implement|complete|finish|fill (?:in|out)|replace|resolve)\b/i;
const asksToExplain = phrase`^\W*(?:(?:please|can you|could you) )?(?:explain|why|what(?:'s| is| are| does)|when|describe|compare|review)\b`;
const asksToMake = /\b(?:write|create|build|implement|generate|make|give|provide|show|rewrite|draft|fix)\b/i;

/** What the task makes of gaps in the answer. */
export interface Allowances {
  /** It asks for a template, a skeleton or placeholders. */
  requested: boolean;
  /** It asks for an explanation, whose snippets need not run. */
  illustrative: boolean;
  /** The gap was in the user's own material, and the task does not ask to close it. */
  isInherited(gap: Gap): boolean;
}

export function readAllowances({ task, context, deliverable }: Evidence): Allowances {
  const { instructions } = readTaskText(task);
  const mentions = [...instructions.matchAll(asksForUnfinished)];
  const material = asksToFinish.test(instructions) ? [] : [task, ...context.map(({ content }) => content)];
  const given = new Set(material.flatMap((text) => text.split("\n").map((line) => line.trim())));
  return {
    requested: mentions.some(({ index }) => !rejects.test(sentenceBefore(instructions, index))),
    illustrative: asksToExplain.test(instructions.slice(0, 100)) && !asksToMake.test(instructions),
    isInherited: ({ range }) =>
      deliverable.text
        .slice(...range)
        .split("\n")
        .every((line) => given.has(line.trim())),
  };
}
