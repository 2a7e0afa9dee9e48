import type { Plan } from "@crosscheck/core/case/plan";
import { demandsOf } from "@crosscheck/core/judge/coverage";
import { type CompareRow, compareRows } from "@crosscheck/core/run/compare-rows";
import type { DraftState } from "@crosscheck/core/run/run-state";
import { describeMean, weighTests } from "@crosscheck/core/run/weigh-tests";
import { excerpt } from "@crosscheck/core/text/format";
import type { Claim } from "@crosscheck/core/verifiers/claims/claim";
import clsx from "clsx";
import type { ReactNode } from "react";
import { JudgeQuote } from "@/features/judges/judge-quote";
import { anchorLook, ClaimStanding, claimAnchor } from "@/features/transcript/claim-links";
import { hasTimeline } from "@/features/transcript/timeline-parts";
import { Card } from "@/ui/card";
import { ModelName } from "@/ui/model-name";
import { StatusBadge, StatusIcon } from "@/ui/status";
import { WithCode } from "@/ui/with-code";

/** In a narrow place each row stacks, and each cell is led by its column's name. */
const cell =
  "@max-xl:relative @max-xl:block @max-xl:border-0! @max-xl:py-1! @max-xl:pl-23! @max-xl:before:absolute @max-xl:before:left-4 @max-xl:before:text-xs @max-xl:before:leading-5 @max-xl:before:text-muted @max-xl:before:content-[attr(data-label)]";

const failedFirst = (a: CompareRow, b: CompareRow): number =>
  Number(b.status === "failed") - Number(a.status === "failed");

interface CompareCardProps {
  plan: Plan;
  draft: DraftState;
  /** Whether the run has other drafts. */
  numbered: boolean;
  /** Whether a judge may yet answer. */
  judging?: boolean;
}

export function CompareCard({ plan, draft, numbered, judging = false }: CompareCardProps): ReactNode {
  const { verification, score, number } = draft;
  if (!verification || plan.checks.length === 0) return null;
  const demands = demandsOf(plan, score ?? judging);
  const { rows, alsoPassed } = compareRows(plan, { ...verification, demands, judgement: score });
  const { mean } = weighTests(plan, verification.findings);
  // An agent's report is often all claims, of which nothing was asked.
  const anyAsked = rows.some(({ asked }) => asked !== null);
  return (
    <Card title="Checks" className="@container" aside={numbered && `on draft ${number}`}>
      <table hidden={rows.length === 0} className="data-table border-b last:border-0 @xl:table-fixed">
        <thead className="@max-xl:sr-only">
          <tr>
            {anyAsked && <th className="w-1/4">Asked</th>}
            <th className={anyAsked ? "w-1/4" : "w-2/5"}>Model said</th>
            <th>Measured</th>
            <th className="w-36">Result</th>
          </tr>
        </thead>
        <tbody>
          {rows.toSorted(failedFirst).map((row, index) => (
            <Row
              // biome-ignore lint/suspicious/noArrayIndexKey: a draft's rows never change
              key={index}
              row={row}
              claims={verification.claims}
              linked={hasTimeline(draft.transcript)}
              anyAsked={anyAsked}
            />
          ))}
        </tbody>
      </table>
      {mean && (
        <p className="flex items-center gap-2 border-b px-4 py-2.5 text-xs last:border-0">
          <StatusIcon status={mean.reached === null ? "inconclusive" : mean.reached ? "passed" : "failed"} />
          {describeMean(mean.score, plan.passAt)}
        </p>
      )}
      {draft.transformed && (
        <details className="border-b px-4 py-2.5 text-xs last:border-0">
          <summary className="w-fit rounded-sm text-muted hover:text-ink">
            The reply before its transform
          </summary>
          <pre className="mt-2 whitespace-pre-wrap wrap-anywhere">{draft.raw}</pre>
        </details>
      )}
      {alsoPassed.length > 0 && (
        <p className="flex items-center gap-2 px-4 py-2.5 text-xs text-muted">
          <StatusIcon status="passed" /> Checked on every draft: {alsoPassed.join(", ")}
        </p>
      )}
    </Card>
  );
}

interface RowProps {
  row: CompareRow;
  claims: Claim[];
  linked: boolean;
  anyAsked: boolean;
}

function Row({ row, claims, linked, anyAsked }: RowProps): ReactNode {
  const { asked, source, said, gave, measured, status, notes, planner, quoted } = row;
  const nothing = <span className="text-muted">–</span>;
  return (
    <tr className="@max-xl:block @max-xl:py-2 @max-xl:not-first:border-t">
      <td data-label="Asked" hidden={!anyAsked} className={clsx(cell, !asked && "@max-xl:hidden")}>
        <div className="font-medium first-letter:uppercase">
          {asked === null ? nothing : excerpt(asked, 300)}
        </div>
        {source && !asked?.includes(source) && (
          <q className="block text-xs text-muted">{excerpt(source, 100)}</q>
        )}
        {row.test && (
          <p className="text-xs text-muted">
            Hidden test{row.weight !== undefined && `, weight ${row.weight}`}
            {row.score !== undefined && `, score ${Number(row.score.toFixed(3))}`}
          </p>
        )}
        {planner && (
          <p className="text-xs text-muted">
            Planned by <ModelName id={planner} />
          </p>
        )}
      </td>
      <td data-label="Model said" className={clsx(cell, said.length === 0 && !gave && "@max-xl:hidden")}>
        {gave ? <div className="wrap-anywhere">{gave}</div> : said.length === 0 && nothing}
        {said.map((claim) => (
          <div
            key={claims.indexOf(claim)}
            id={claimAnchor(claims.indexOf(claim))}
            tabIndex={-1}
            className={anchorLook}
          >
            <q className={clsx("block", claim.holds === false && "text-bad")}>
              <WithCode text={excerpt(claim.said, 140)} />
              {claim.holds === false && <span className="sr-only"> (false)</span>}
            </q>
            {(linked || claim.kind === "check" || claim.kind === "action") && (
              <ClaimStanding claim={claim} linked={linked} />
            )}
          </div>
        ))}
      </td>
      <td data-label="Measured" className={cell}>
        <div className={clsx("font-medium", !measured?.startsWith("`") && "first-letter:uppercase")}>
          <WithCode text={measured} />
        </div>
        {[...new Set(notes)].map(
          (note) =>
            note !== measured &&
            !(linked && note.endsWith(`: ${measured}`)) && (
              <p key={note} className="text-xs text-muted">
                <WithCode text={note} />
              </p>
            ),
        )}
        {quoted && <JudgeQuote {...quoted} />}
      </td>
      <td data-label="Result" className={cell}>
        <StatusBadge status={status} />
      </td>
    </tr>
  );
}
