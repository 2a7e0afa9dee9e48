import { InputError } from "@crosscheck/core/input-error";
import { judgesOf } from "@crosscheck/core/judge/panel";
import { unpricedProblem } from "@crosscheck/core/ledger/admit-call";
import type { Budget } from "@crosscheck/core/ledger/budget";
import { ModelError } from "@crosscheck/core/models/model-error";
import { chooseTarget } from "@crosscheck/core/run/choose-target";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { loadPriceBook } from "../models/prices";
import type { Services } from "../platform/services";
import { budgetNames, findBudget } from "./budgets";

/** Refuses, before a run exists, one whose budgets could not be held. */
export async function checkSpending(
  services: Services,
  spec: RunSpec,
  projectId: string,
  batchBudget?: Budget | null,
): Promise<void> {
  const { database, providers } = services;
  const called = new Set(
    [
      chooseTarget(spec).ready ? null : (spec.model ?? spec.producer),
      ...judgesOf(spec),
      spec.planner,
    ].flatMap((id) => id ?? []),
  );
  if (called.size === 0) return;
  const budgets = {
    run: spec.spending?.budget,
    batch: batchBudget,
    project: await findBudget(database.prisma, projectId),
  };
  const scope = (["run", "batch", "project"] as const).find((name) => budgets[name]?.usd !== undefined);
  if (!scope) return;
  const priceOf = await loadPriceBook(services);
  for (const id of called) {
    try {
      const { info } = await providers.open(id, new AbortController().signal);
      if (!(await priceOf(info))) throw new InputError(unpricedProblem(budgetNames[scope], id));
    } catch (error) {
      // A provider that is down is the run's to report. Its budgets are checked again before every call.
      if (!(error instanceof ModelError)) throw error;
    }
  }
}
