import {
  type Check,
  isSamePassage,
  overlaps,
  type Passage,
  type Plan,
  type PlannedDemand,
} from "../case/plan";
import { placesOf } from "../planner/find-quote";
import { makePlan, type PlanInput, withDemands } from "../planner/make-plan";
import type { RunSpec } from "../run/run-spec";
import type { GivenCheck } from "../suites/fill-check";
import type { Registry } from "../verifiers/verifier";

type Asked = Pick<RunSpec, "task" | "system" | "expected">;

/**
 * The plan for checking a stored draft again: its attempt's, or that of the `newer` case of a suite, with `checks`
 * over it. The task and the system prompt stay those that the draft answered, even where the suite has reworded them.
 */
export function replan(
  run: Pick<RunSpec, "task" | "system" | "expected" | "plan">,
  newer: PlanInput | undefined,
  checks: GivenCheck[],
  verifiers: Registry,
): Plan {
  const asked = {
    task: run.task,
    system: run.system,
    expected: newer ? (newer.expected ?? undefined) : run.expected,
  };
  const base = newer ? underCase(asked, run.plan, newer, verifiers) : withDemands(run, verifiers);
  const own = applying(asked, checks);
  return own.length > 0 ? underChecks(asked, base, own, verifiers) : base;
}

function underCase(asked: Asked, earlier: Plan, newer: PlanInput, verifiers: Registry): Plan {
  const isWordedAlike = newer.task === asked.task && (newer.system || undefined) === asked.system;
  const fresh = makePlan(
    {
      ...asked,
      material: isWordedAlike ? newer.material : earlier.material,
      conversation: isWordedAlike ? newer.conversation : earlier.conversation,
      checks: applying(asked, newer.checks ?? []),
      questions: newer.questions,
      useRubric: newer.useRubric,
      waive: newer.waive?.filter((quote) => placesOf(asked, quote).length > 0),
      readDemands: newer.readDemands,
      type: newer.type,
      passAt: newer.passAt,
      labels: newer.labels,
    },
    verifiers,
  );
  // No suite can name a check that only the client has, such as a command. Dropping it would turn a fail into a pass.
  const foreign = earlier.checks.filter(({ verifier }) => !verifiers.some(({ id }) => id === verifier));
  // What the planner read holds for as long as the suite leaves those words open.
  const open = fresh.demands?.filter(({ checkedBy }) => checkedBy === null) ?? [];
  const proposed = earlier.checks.filter(
    (check) => check.origin === "planner" && open.some((demand) => standsFor([check], demand)),
  );
  const demands = fresh.demands?.map((demand) =>
    open.includes(demand) && standsFor(proposed, demand) && coverIn(earlier, demand) === "code"
      ? { ...demand, checkedBy: "code" as const }
      : demand,
  );
  return { ...fresh, checks: [...fresh.checks, ...proposed, ...foreign], demands };
}

/** Replaces the checks of each named verifier. A demand that loses its check is open, unless the edit waives it. */
function underChecks(asked: Asked, base: Plan, given: GivenCheck[], verifiers: Registry): Plan {
  const { material, conversation, readDemands, demands = [] } = base;
  const waive = demands.flatMap(({ checkedBy, text }) => (checkedBy === "waived" ? text : []));
  const edited = makePlan({ ...asked, material, conversation, readDemands, waive, checks: given }, verifiers);
  const isNamed = ({ verifier }: Check): boolean => given.some((own) => own.verifier === verifier);
  const [kept, dropped] = [base.checks.filter((check) => !isNamed(check)), base.checks.filter(isNamed)];
  const added = edited.checks.filter(isNamed);
  const others = edited.checks.filter((check) => !isNamed(check));

  const coverOf = (demand: PlannedDemand): PlannedDemand["checkedBy"] => {
    const now = coverIn(edited, demand);
    if (now === "code" && (standsFor(added, demand) || !standsFor(others, demand))) return "code";
    // A check names only the first demand that it covers, so one that none names may be a dropped check's.
    const isHeld =
      !standsFor(dropped, demand) &&
      (standsFor(kept, demand) || dropped.every(({ origin }) => origin === "standing"));
    if (demand.checkedBy !== "code" || isHeld) return demand.checkedBy;
    return now === "waived" ? now : null;
  };
  const further = (edited.demands ?? []).filter(
    (demand) => standsFor(added, demand) && !demands.some((known) => isSamePassage(known, demand)),
  );
  return {
    ...base,
    checks: [...kept, ...added],
    demands: [...demands.map((demand) => ({ ...demand, checkedBy: coverOf(demand) })), ...further],
  };
}

/** A check on words that this draft was never given does not apply to it. */
function applying(asked: Asked, checks: GivenCheck[]): GivenCheck[] {
  return checks.filter(({ demand }) => demand === undefined || placesOf(asked, demand).length > 0);
}

function standsFor(checks: Check[], demand: Passage): boolean {
  return checks.some(({ source }) => source && overlaps(source, demand));
}

function coverIn({ demands }: Plan, demand: Passage): PlannedDemand["checkedBy"] {
  return demands?.find((other) => isSamePassage(other, demand))?.checkedBy ?? null;
}
