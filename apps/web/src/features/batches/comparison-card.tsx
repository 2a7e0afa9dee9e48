import type { Comparison } from "@crosscheck/core/batches/comparison";
import { formatP, formatPoints, formatSigned } from "@crosscheck/core/batches/format-estimate";
import { pairName } from "@crosscheck/core/batches/pair-columns";
import { formatCostPerPass, formatCostTotal } from "@crosscheck/core/ledger/format-usage";
import { plural } from "@crosscheck/core/text/format";
import type { ComparisonView } from "@crosscheck/server/batches/comparison-view";
import clsx from "clsx";
import type { ReactNode } from "react";
import type { Query } from "@/host/query";
import { DataTable } from "@/ui/data-table";
import { Link } from "@/ui/link";
import { none, PassRate } from "./estimates";

const tones = { better: "text-good", worse: "text-bad", unclear: "" };

interface ComparisonCardProps {
  view: ComparisonView;
  query: Query;
  /** The suite's versions, when they differ. */
  versions: [number, number] | null;
}

export function ComparisonCard({ view, query, versions }: ComparisonCardProps): ReactNode {
  const { sentence, passRate, firstPassRate, unchecked, score, referee, spend, pending } = view;
  const [first] = view.producers;
  const notes = [
    pending > 0 && `Provisional: ${plural(pending, "run")} still to come.`,
    versions &&
      `The baseline ran version ${versions[0]} of the suite and the candidate version ${versions[1]}.`,
  ].filter(Boolean);
  const cost = (side: "baseline" | "candidate"): ReactNode => {
    const { usage, costPerVerifiedUsd } = spend[side];
    return (
      <Link href={`/costs/calls?batch=${query[side]}`} className="hover:underline">
        {costPerVerifiedUsd === null ? (
          none
        ) : (
          <span className="font-medium">{formatCostPerPass(costPerVerifiedUsd, usage)}</span>
        )}{" "}
        <span className="text-xs whitespace-normal text-muted max-sm:block">
          {usage.costUsd !== null && "of "}
          {formatCostTotal(usage)}
        </span>
      </Link>
    );
  };
  return (
    <section aria-label="Result" className="min-w-0 rounded-lg border bg-surface">
      <div className="space-y-1 border-b px-4 py-3">
        <h2 className="text-[1rem] font-semibold">
          {first ? `${pairName(first)}: ${first.sentence}` : sentence}
        </h2>
        {notes.length > 0 && <p className="text-sm text-muted">{notes.join(" ")}</p>}
      </div>
      <DataTable
        label="Figures of both sides"
        headings={["Measure", "Baseline", "Candidate", "Difference, 95% interval", "Exact paired test"]}
        className="whitespace-nowrap"
      >
        <RateRow label="Pass rate" rates={passRate} unchecked={unchecked} />
        <RateRow label="First drafts" rates={firstPassRate} />
        <ScoreRow label="Score" score={score} />
        <ScoreRow label="Referee's score" score={referee?.score ?? null} />
        <tr>
          <td className="whitespace-normal">Cost per verified result</td>
          <td>{cost("baseline")}</td>
          <td>{cost("candidate")}</td>
          <td colSpan={2} />
        </tr>
      </DataTable>
    </section>
  );
}

interface RateRowProps {
  label: string;
  rates: Comparison["passRate"];
  unchecked?: Comparison["unchecked"];
}

function RateRow({ label, rates, unchecked }: RateRowProps): ReactNode {
  if (!rates) return null;
  return (
    <tr>
      <td>{label}</td>
      <td>
        <PassRate rate={rates.baseline} unchecked={unchecked?.baseline ?? 0} />
      </td>
      <td>
        <PassRate rate={rates.candidate} unchecked={unchecked?.candidate ?? 0} />
      </td>
      <td>
        <span className={clsx("font-medium", tones[rates.direction])}>
          {formatPoints(rates.difference.value)} points
        </span>{" "}
        <span className="text-xs text-muted">
          {formatPoints(rates.difference.low)} to {formatPoints(rates.difference.high)}
        </span>
      </td>
      <td>{formatP(rates.p)}</td>
    </tr>
  );
}

function ScoreRow({ label, score }: { label: string; score: Comparison["score"] }): ReactNode {
  if (!score) return null;
  const { interval } = score;
  return (
    <tr>
      <td>
        {label} <span className="text-xs text-muted">{plural(score.cases, "case")}</span>
      </td>
      <td className="font-medium">{score.baseline.toFixed(2)}</td>
      <td className="font-medium">{score.candidate.toFixed(2)}</td>
      <td>
        <span className={clsx("font-medium", tones[score.direction])}>
          {formatSigned(score.difference, 2)}
        </span>{" "}
        <span className="text-xs text-muted">
          {interval && `${formatSigned(interval.low, 2)} to ${formatSigned(interval.high, 2)}`}
        </span>
      </td>
      <td>{formatP(score.p)}</td>
    </tr>
  );
}
