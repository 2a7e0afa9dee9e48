import { modifiersOf } from "../case/check-modifiers";
import { type Check, isSamePassage, type Plan } from "../case/plan";
import { makePlan } from "../planner/make-plan";
import { isSameCheck } from "../planner/read-checks";
import type { RunSpec } from "../run/run-spec";
import type { GivenOutput } from "../targets/given-target";
import { asQuestions } from "../verifiers/question/question";
import type { Registry } from "../verifiers/verifier";
import type { GivenCheck } from "./fill-check";
import { withoutBlanks } from "./identify-cases";
import type { SuiteCase } from "./suite";
import { planWithoutCode } from "./without-code";

/**
 * What a run was asked, as a case that plans the same. Only checks that differ from what the task says are
 * written down, so that editing the task later still changes its demands. Code leaves a stand-in.
 */
export function caseOfRun(
  {
    task,
    system,
    context,
    expected,
    plan: whole,
    given,
    variables,
    messages,
    tools,
    tags,
  }: Pick<
    RunSpec,
    "task" | "system" | "context" | "expected" | "variables" | "messages" | "tools" | "tags" | "plan"
  > & {
    given?: Pick<GivenOutput, "transcript" | "files" | "stored"> | null;
  },
  verifiers: Registry,
): SuiteCase {
  const plan = planWithoutCode(whole, (verifier) => verifiers.some(({ id }) => id === verifier));
  const { conversation, readDemands } = plan;
  const asked = { task, system, expected, readDemands, conversation };
  // In format version 1 a system prompt was not read, so nobody turned its checks off.
  const read = makePlan(plan.demands ? asked : { task }, verifiers);
  const checks = verifiers.flatMap(({ id }): GivenCheck[] => {
    const [used, found] = [checksOf(plan, id), checksOf(read, id)];
    const own = used.map((check) => asGiven(check, found));
    if (JSON.stringify(own) === JSON.stringify(found.map((check) => asGiven(check, found)))) return [];
    const replacesAll = found.length === 0 || own.some(({ demand }) => demand === undefined);
    return replacesAll ? own : [{ verifier: id, enabled: false }, ...own];
  });
  const edited = makePlan({ ...asked, checks }, verifiers);
  // Its task is filled in already, so the demands in what variables brought in are waived too.
  const waive = edited.demands?.flatMap((demand) => {
    const own = plan.demands?.find((other) => isSamePassage(other, demand));
    const isWaived = own ? own.checkedBy === "waived" : plan.material !== undefined;
    return demand.checkedBy === null && isWaived ? demand.text : [];
  });
  const type = edited.type === plan.type ? null : plan.type;
  const entry = {
    task,
    system,
    readDemands,
    context: context.length > 0 ? context : null,
    expected,
    tools,
    ...asQuestions(checks),
    useRubric: plan.useRubric,
    variables,
    waive,
    passAt: plan.passAt,
    type,
    tags,
  };
  if (messages) return withoutBlanks({ ...entry, task: null, messages });
  if (!given?.transcript || given.stored) return withoutBlanks(entry);
  // A task beside the messages would make a plain prompt of them.
  return withoutBlanks({
    ...entry,
    task: conversation ? null : task,
    messages: given.transcript,
    files: given.files,
  });
}

function checksOf({ checks }: Plan, id: string): Check[] {
  return checks.filter(({ verifier }) => verifier === id);
}

/** A check in the place of one that was `read` finds its words and its file again by itself. */
function asGiven(check: Check, read: Check[]): GivenCheck {
  const { verifier, options, source, file, test } = check;
  const own = read.find((other) => source && other.source && isSamePassage(other.source, source));
  return {
    verifier,
    options,
    ...modifiersOf(check),
    ...(source && !own && { demand: source.text }),
    ...(file !== own?.file && { file }),
    ...(!test && !read.some((other) => isSameCheck(check, other)) && { tell: true }),
  };
}
