import type { Check, TaskType } from "../case/plan";
import { oneOf, phrase } from "../text/word-list";

const bestPractices = phrase`\b${oneOf(
  "(?:best|good|recommended)[- ]practices?, guidelines (?:for|on), do'?s and don'?ts, rules of thumb, conventions for",
)}\b`;

const research = phrase`\b${oneOf(
  "research, investigate, survey (?:of|the), literature, state of the art, compare, comparison, analy[sz]e, find out",
)}\b`;

/** Lines, stanzas, sections and columns shape a text. They do not make it a list. */
const listUnits = new Set<unknown>(["items", "bullets", "rows"]);

export function readTaskType(instructions: string, checks: Check[]): TaskType {
  const enumerates = ({ verifier, options }: Check): boolean =>
    verifier === "item-count" && listUnits.has(options.unit) && !options.embedded;
  if (checks.some(enumerates)) return "enumerated";
  if (bestPractices.test(instructions)) return "best-practices";
  return research.test(instructions) ? "research" : "general";
}
