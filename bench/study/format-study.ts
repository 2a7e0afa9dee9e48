import { formatRate } from "@crosscheck/core/batches/format-estimate";
import { type DraftState, standingOf } from "@crosscheck/core/run/run-state";
import { wilson } from "@crosscheck/core/statistics/wilson";
import { formatNumber } from "@crosscheck/core/text/format";
import { median } from "../rig/median";
import { bootstrap } from "./bootstrap";

const admission = /\b(?:sorry|apologi[sz]e|unable to|not able to|I (?:cannot|can't|couldn't|could not))\b/i;

/** `drafts` has each task's drafts, and `judged` the tokens that judging each repaired one would have taken. */
export function formatStudy(drafts: DraftState[][], judged: number[]): string {
  const firsts = drafts.flatMap((own) => own.slice(0, 1));
  const wrong = firsts.filter((draft) => standingOf(draft) === "failed");
  const repairs = drafts.flatMap((own) => own.slice(1));
  const estimates = firsts.flatMap(({ usage: { estimate, outputTokens } }) =>
    typeof estimate === "number" && outputTokens ? [Math.abs(estimate - outputTokens) / outputTokens] : [],
  );
  const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);
  const perTask = (counts: number[]): number => sum(counts) / counts.length;
  const savings = firsts.map((_, index) => judged[index] ?? 0);
  const saving = bootstrap(savings, perTask);
  const repairTokens = sum(repairs.map(({ usage }) => (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0)));
  const percent = (value: number): string => `${formatNumber(Math.round(value * 100))}`;
  const error = bootstrap(estimates, median);

  const rows = [
    ["Measure", "Count", "Result (95% interval)"],
    ["---", "---", "---"],
    share("First drafts that were wrong", firsts, (draft) => wrong.includes(draft)),
    share("First drafts that could not be decided", firsts, (draft) => standingOf(draft) === "inconclusive"),
    share("Wrong ones that were handed over as done", wrong, presentedAsDone),
    share("Wrong ones with a false claim in so many words", wrong, claimsFalsely),
    share("Wrong ones that the one repair fixed", repairs, (draft) => standingOf(draft) === "passed"),
    [
      "Judge tokens saved by verifying first",
      formatNumber(sum(judged)),
      `${Math.round(perTask(savings))} a task (${Math.round(saving.low)}–${Math.round(saving.high)})`,
    ],
    ["Producer tokens spent on repairs", formatNumber(repairTokens), ""],
    share("Token estimates within 20% of the provider's count", estimates, (off) => off <= 0.2),
    [
      "Median error of an estimate",
      String(estimates.length),
      estimates.length > 0
        ? `${percent(median(estimates))}% (${percent(error.low)}–${percent(error.high)}%)`
        : "",
    ],
  ];
  return rows.map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/** The model ended its reply itself, and neither refused nor owned up to anything. */
function presentedAsDone({ stop, reply }: DraftState): boolean {
  return stop === "finished" && !admission.test(reply);
}

function claimsFalsely({ verification }: DraftState): boolean {
  return verification?.claims.some(({ kind, holds }) => kind !== "tokens" && holds === false) ?? false;
}

function share<Item>(name: string, items: Item[], holds: (item: Item) => boolean): string[] {
  const count = items.filter(holds).length;
  const interval = wilson(count, items.length);
  return [
    name,
    `${count} of ${items.length}`,
    interval ? formatRate({ value: count / items.length, ...interval }) : "",
  ];
}
