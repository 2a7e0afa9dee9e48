import { judgedAs } from "@crosscheck/core/judge/score";
import { resultOf } from "@crosscheck/core/run/result";
import type { DraftState } from "@crosscheck/core/run/run-state";
import { weighedStanding } from "@crosscheck/core/run/weigh-tests";
import type { RunDetail } from "@crosscheck/server/runs/get-run";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { type Status, StatusIcon } from "@/ui/status";

interface Stage {
  key: string;
  label: string;
  status: Status;
}

const making = {
  plan: "Plan",
  produce: "Produce",
  repair: "Repair",
  revise: "Revise",
  judge: "Judge",
  estimate: "Produce",
  embed: "Verify",
};

function stagesOf({ run, drafts, settings, planning }: RunDetail): Stage[] {
  const calls = run.calls.filter(({ attempt }) => attempt === run.attempt);
  const stopped: Status = run.status === "cancelled" ? "cancelled" : "inconclusive";
  const unfinished = run.status === "running" ? "running" : stopped;
  const ofDraft = (draft: DraftState): Stage[] => {
    const { number, stage, score, verification } = draft;
    const ranAway = draft.stop === "runaway";
    const stages: Stage[] = [];
    if (stage !== "given")
      stages.push({
        key: `make ${number}`,
        label: ranAway ? `${making[stage]} stopped` : making[stage],
        status: ranAway ? "failed" : "passed",
      });
    if (run.plan.checks.length > 0)
      stages.push({
        key: `verify ${number}`,
        label: "Verify",
        status: verification ? weighedStanding(run.plan, verification.findings) : unfinished,
      });
    if (score)
      stages.push({
        key: `judge ${number}`,
        label: `Judge ${score.composite}`,
        status: judgedAs(score, settings),
      });
    else if (
      verification?.findings.some(({ answers }) => answers) &&
      (run.plan.useRubric === false || run.status === "finished")
    )
      stages.push({
        key: `judge ${number}`,
        label: "Judge",
        status: weighedStanding(run.plan, verification.findings, ({ ask }) => Boolean(ask)),
      });
    else if (calls.some((call) => call.stage === "judge" && call.draft === number))
      stages.push({ key: `judge ${number}`, label: "Judge", status: unfinished });
    return stages;
  };
  const unmade = calls.find((call) => call.draft > drafts.length);
  const planStatus = (): Status => {
    if (resultOf(run) === "unchecked") return "unchecked";
    if (planning) return planning.problem ? "warning" : "passed";
    return calls.some(({ stage }) => stage === "plan") ? unfinished : "passed";
  };
  return [
    { key: "plan", label: "Plan", status: planStatus() },
    ...drafts.flatMap(ofDraft),
    ...(unmade
      ? [{ key: `make ${unmade.draft}`, label: making[unmade.stage], status: unfinished } as const]
      : []),
  ];
}

export function Stages({ detail }: { detail: RunDetail }): ReactNode {
  return (
    <ol aria-label="Stages" className="flex flex-wrap items-center gap-1 text-xs font-medium tabular-nums">
      {stagesOf(detail).map(({ key, label, status }, index) => (
        <li key={key} className="flex items-center gap-1">
          {index > 0 && <ChevronRight className="size-3 text-muted" />}
          <span className="flex items-center gap-1.5 rounded-md border bg-surface px-2 py-1">
            <StatusIcon status={status} /> {label}
          </span>
        </li>
      ))}
    </ol>
  );
}
