import { type Case, contextDocuments } from "../case/case";
import { memoryWorkspace } from "../case/memory-workspace";
import type { Plan } from "../case/plan";
import { readGivenUsage } from "../ledger/read-given-usage";
import { makePlan } from "../planner/make-plan";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { runChecks, type Verification } from "../verifiers/run-checks";
import type { Work } from "../verifiers/verifier";

/** Plans and checks one case with the built-in verifiers. `work` sets what a case cannot. */
export async function checkOutput(
  input: Case,
  work: Partial<Work> = {},
  plan: Plan = makePlan(input, builtInVerifiers),
): Promise<Verification & { plan: Plan }> {
  const verification = await runChecks(
    plan,
    {
      task: input.task,
      system: input.system,
      context: contextDocuments(input.context),
      variables: input.variables ?? {},
      expected: input.expected ?? undefined,
      reply: input.output ?? "",
      thinking: "",
      stop: null,
      transcript: null,
      workspace: input.files ? memoryWorkspace(input.files) : null,
      usage: readGivenUsage(input.usage ?? {}),
      ...work,
    },
    builtInVerifiers,
  );
  return { plan, ...verification };
}
