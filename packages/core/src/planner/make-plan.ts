import type { Case } from "../case/case";
import { replacesRead } from "../case/check-modifiers";
import { type Check, type Material, overlaps, type Passage, type Plan, type TaskType } from "../case/plan";
import { InputError } from "../input-error";
import { limits } from "../limits";
import { oneOf, phrase } from "../text/word-list";
import { requireTransform } from "../verifiers/check-subject";
import { questionCheck } from "../verifiers/question/question";
import { restateFiles } from "../verifiers/restate-files";
import type { Registry } from "../verifiers/verifier";
import { readTaskText } from "../wording/task-text";
import { applyEdits } from "./apply-edits";
import { assignFiles, namedFiles } from "./assign-files";
import { findUnread } from "./find-unread";
import { readChecks } from "./read-checks";
import { type ReferenceInput, underReference } from "./under-reference";

const bestPractices = phrase`\b${oneOf(
  "(?:best|good|recommended)[- ]practices?, guidelines (?:for|on), do'?s and don'?ts, rules of thumb, conventions for",
)}\b`;

const research = phrase`\b${oneOf(
  "research, investigate, survey (?:of|the), literature, state of the art, compare, comparison, analy[sz]e, find out",
)}\b`;

function readTaskType(instructions: string, checks: Check[], verifiers: Registry): TaskType {
  for (const { verifier, options } of checks) {
    const type = verifiers.find(({ id }) => id === verifier)?.taskType?.(options);
    if (type) return type;
  }
  if (bestPractices.test(instructions)) return "best-practices";
  return research.test(instructions) ? "research" : "general";
}

export interface PlanInput
  extends ReferenceInput,
    Pick<
      Case,
      | "task"
      | "system"
      | "checks"
      | "type"
      | "waive"
      | "readDemands"
      | "passAt"
      | "transform"
      | "questions"
      | "useRubric"
    > {
  material?: Material;
  conversation?: Plan["conversation"];
}

/**
 * Finds a task's demands and the checks that cover them. Throws an `InputError` for an unknown verifier,
 * invalid options, or a quote that is not in the task.
 */
export function makePlan(input: PlanInput, verifiers: Registry): Plan {
  const { material, conversation, passAt, transform } = input;
  requireTransform(transform, verifiers);
  const task = conversation === "agent" ? readTaskText("") : readTaskText(input.task, material?.task);
  const system = input.system ? readTaskText(input.system, material?.system) : null;
  const reads = input.readDemands !== false;
  const read = reads ? readChecks(task, system, verifiers) : { checks: [], restated: [] };
  // Finding what is left takes time with each check, so a hopeless number is refused first.
  if (read.checks.length > 10 * limits.checks) refuseMany(read.checks.length);
  const unread = reads ? findUnread(task, system, [...read.checks, ...read.restated], verifiers) : [];
  if (reads && conversation === "agent") unread.push(...agentDemands(input.task, verifiers));
  const reference = underReference(input, { checks: read.checks, unread }, verifiers);
  const given = [...reference.given, ...(input.questions ?? []).map(questionCheck)];
  const { checks, demands } = applyEdits(
    { ...input, checks: given },
    { checks: reference.read, unread, covered: reference.covered },
    verifiers,
  );

  // A case that is held to its own checks and its own questions may have none, and then ends unchecked.
  if (checks.length === 0 && (reads || input.useRubric !== false))
    throw new InputError("Every check is turned off, so nothing could be verified. Keep at least one.");
  refuseMany(checks.length);
  const replaced = (input.checks ?? []).filter(replacesRead).map(({ verifier }) => verifier);
  // The type picks the producer's guidance and the judge's rubric, so a test has no say in it.
  const told = checks.flatMap((check) =>
    check.test || check.not ? read.checks.filter(({ verifier }) => verifier === check.verifier) : check,
  );
  return {
    type: input.type ?? readTaskType(task.instructions, told, verifiers),
    // A count stays with its file when that file's own check is turned off.
    checks: restateFiles(assignFiles(task.text, namedFiles([...checks, ...read.checks]), checks), verifiers),
    demands,
    ...(conversation && { conversation }),
    ...(typeof passAt === "number" && { passAt }),
    ...(transform && { transform }),
    ...(!reads && { readDemands: false }),
    ...(input.useRubric === false && { useRubric: false }),
    ...(replaced.length > 0 && demands.some(({ checkedBy }) => checkedBy === null) && { replaced }),
    ...(material && { material }),
  };
}

/**
 * A count or a form that is asked of an agent may be meant for its reply or for what its tools made, so it is left
 * open and not measured. Its files are checked as claims.
 */
function agentDemands(request: string, verifiers: Registry): Passage[] {
  const { checks } = readChecks(readTaskText(request), null, verifiers);
  return checks.flatMap(({ source, path }) => (source && path === undefined ? source : []));
}

function refuseMany(checks: number): void {
  if (checks <= limits.checks) return;
  throw new InputError(
    `The task makes ${checks} demands and the limit is ${limits.checks}. Split it, or give its own checks with "readDemands": false.`,
  );
}

/** The plan of a stored run. One of format version 1 is given the demands that its checks leave. */
export function withDemands(
  { task, system, plan }: Pick<Case, "task" | "system"> & { plan: Plan },
  verifiers: Registry,
): Plan {
  if (plan.demands) return plan;
  // A plan with no check at all is an audit's, in which the judge alone decides.
  if (plan.checks.length === 0) return { ...plan, demands: [] };
  const demands = makePlan({ task, system }, verifiers).demands?.map((demand) => {
    const isKept = plan.checks.some(({ source }) => source && overlaps(source, demand));
    return demand.checkedBy === "code" && !isKept ? { ...demand, checkedBy: null } : demand;
  });
  return { ...plan, demands };
}
