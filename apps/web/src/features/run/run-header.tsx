import { judgesOf } from "@crosscheck/core/judge/panel";
import { describeStage } from "@crosscheck/core/run/describe-stage";
import { excerpt, plural } from "@crosscheck/core/text/format";
import type { RunDetail } from "@crosscheck/server/runs/get-run";
import type { ReactNode } from "react";
import { OutcomeTag } from "@/features/review/outcome-tag";
import { TagLinks } from "@/features/tags/tag-links";
import { Link } from "@/ui/link";
import { ModelName } from "@/ui/model-name";
import { Segments } from "@/ui/segments";
import { runStatus, StatusBadge, StatusIcon, Tag } from "@/ui/status";
import { Time } from "@/ui/time";
import { WithCode } from "@/ui/with-code";
import { RunActions } from "./run-actions";
import { TaskText } from "./task-text";

const purposes = {
  live: "Live traffic",
  audit: "Part of a judge's audit, with no checks",
  trial: "A trial of a rubric or of a saved case",
  referee: "A referee's score, for a comparison",
};

function headline({ run }: RunDetail): string {
  const call = run.calls.find(({ status }) => status === "pending");
  if (run.reason !== null) return run.reason;
  if (call) return describeStage(call);
  return run.status === "queued" ? "Waiting for a worker" : "Working";
}

/** "Reasoning effort low". */
function settingText(name: string, value: unknown): string {
  if (name === "json") return value === true ? "JSON mode" : "Held to a JSON Schema";
  const label = name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const shown = typeof value === "object" ? excerpt(JSON.stringify(value), 60) : value;
  return `${label.charAt(0).toUpperCase()}${label.slice(1)} ${shown}`;
}

export function RunHeader({
  detail,
  canAct,
  showProject,
}: {
  detail: RunDetail;
  canAct: boolean;
  showProject: boolean;
}): ReactNode {
  const { run, context, given, createdBy, sentBack, purpose, batchId } = detail;
  const status = runStatus(run);
  const warnings = run.findings.filter(({ status }) => status === "warning");
  const review = run.attempts.find(({ number }) => number === run.attempt)?.review;
  const attempts = run.attempts.map((attempt) => ({
    href: `/runs/${run.id}?attempt=${attempt.number}`,
    current: attempt.number === run.attempt,
    label: (
      <>
        <StatusIcon status={runStatus(attempt)} /> Attempt {attempt.number}
      </>
    ),
  }));
  return (
    <header className="flex flex-wrap items-center gap-2">
      <StatusBadge status={status} large />
      {run.outcome && <OutcomeTag outcome={run.outcome} verdict={run.verdict} />}
      {run.score !== null && <Tag>scored {run.score} of 10</Tag>}
      {run.caveat && <Tag>{run.caveat}</Tag>}
      {run.asIs && <Tag>sent as is</Tag>}
      {run.plan.readDemands === false && <Tag>held to its own checks</Tag>}
      {warnings.length > 0 && <Tag>{plural(warnings.length, "warning")}</Tag>}
      {canAct && (
        <RunActions
          id={run.id}
          attempt={run.attempt}
          status={run.status}
          canReview={!run.prunedAt || Boolean(review)}
          canRunAgain={status !== "unchecked" && !(run.prunedAt && given)}
        />
      )}
      <div className="w-full space-y-2">
        <h1 aria-live="polite" className="text-lg sm:text-xl font-semibold tracking-tight">
          <WithCode text={headline(detail)} />
        </h1>
        {(status === "passed" || status === "unchecked") &&
          warnings[0] &&
          !run.reason?.includes(warnings[0].message) && (
            <p className="font-medium text-unsure">
              <WithCode text={warnings[0].message} />
            </p>
          )}
        <TaskText
          task={run.task}
          system={detail.system}
          demands={run.demands}
          context={[...context, ...run.retrieved]}
          notes={sentBack?.notes ?? []}
        />
        <p className="flex flex-wrap items-baseline gap-x-4 gap-y-1 text-sm text-muted">
          {purpose === "work" ? (
            given && <span>Output made elsewhere</span>
          ) : (
            <span>{purposes[purpose]}</span>
          )}
          {detail.recorded && <span>Recorded from the command line</span>}
          {run.producer && (
            <span>
              Producer <ModelName id={run.producer} /> {run.model && `(${run.model})`}
            </span>
          )}
          {run.variant && <span>Variant {run.variant}</span>}
          {Object.entries(run.producerSettings).map(([name, value]) => (
            <span key={name} title={JSON.stringify(value)}>
              {settingText(name, value)}
            </span>
          ))}
          {judgesOf(run).map((judge) => (
            <span key={judge}>
              Judge <ModelName id={judge} />
            </span>
          ))}
          {run.planner && (
            <span>
              Planner <ModelName id={run.planner} />
            </span>
          )}
          {showProject && <span>Project {run.project.name}</span>}
          {run.caseId && <span>Case {run.caseId}</span>}
          <TagLinks tags={run.tags} path="/runs" />
          {batchId && (
            <Link href={`/batches/${batchId}`} className="link">
              Open its batch
            </Link>
          )}
          <span>
            {createdBy}, <Time iso={run.createdAt} />
          </span>
        </p>
        {review && (
          <p className="rounded-md bg-sunken px-3 py-2 text-sm whitespace-pre-wrap">
            <span className="font-medium">
              {review.author} called this {review.outcome}
              {review.sendBack && " and sent it back"}.
            </span>{" "}
            {review.note}
            {review.expected && <span className="block text-muted">The right answer: {review.expected}</span>}
          </p>
        )}
        {attempts.length > 1 && <Segments label="Attempts" segments={attempts} />}
      </div>
    </header>
  );
}
