import type { Call } from "../ledger/call";

const doing: Record<Exclude<Call["stage"], "plan">, string> = {
  produce: "Producing",
  repair: "Repairing",
  revise: "Revising",
  judge: "Judging",
  embed: "Embedding",
  estimate: "Estimating the tokens of",
};

/** "Judging draft 2 with ollama/gemma3:4b". */
export function describeStage({ stage, draft, model }: Pick<Call, "stage" | "draft" | "model">): string {
  if (stage === "plan") return `Reading the task with ${model}`;
  const subject = stage === "repair" || stage === "revise" ? draft - 1 : draft;
  return `${doing[stage]} draft ${subject} with ${model}`;
}
