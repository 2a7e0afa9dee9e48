import type { Check, TaskType } from "../case/plan";
import { oneOf, phrase } from "../text/word-list";
import type { Registry } from "../verifiers/verifier";

const bestPractices = phrase`\b${oneOf(
  "(?:best|good|recommended)[- ]practices?, guidelines (?:for|on), do'?s and don'?ts, rules of thumb, conventions for",
)}\b`;

const research = phrase`\b${oneOf(
  "research, investigate, survey (?:of|the), literature, state of the art, compare, comparison, analy[sz]e, find out",
)}\b`;

export function readTaskType(instructions: string, checks: Check[], verifiers: Registry): TaskType {
  for (const { verifier, options } of checks) {
    const type = verifiers.find(({ id }) => id === verifier)?.taskType?.(options);
    if (type) return type;
  }
  if (bestPractices.test(instructions)) return "best-practices";
  return research.test(instructions) ? "research" : "general";
}
