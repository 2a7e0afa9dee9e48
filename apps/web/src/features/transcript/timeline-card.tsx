import type { DraftState } from "@crosscheck/core/run/run-state";
import type { Brief } from "@crosscheck/core/targets/target";
import { wholeTranscript } from "@crosscheck/core/targets/whole-transcript";
import { excerpt, formatNumber, plural } from "@crosscheck/core/text/format";
import clsx from "clsx";
import type { ReactNode } from "react";
import { Card } from "@/ui/card";
import { anchorLook, claimAnchor, StandingBadge, stepAnchor } from "./claim-links";
import { StepBody } from "./step-body";
import { hasTimeline, timelineParts } from "./timeline-parts";

/** In characters. Past this a page grows slow, so the steps that no claim cites share it. */
const room = { text: 20_000, page: 500_000 };

interface TimelineCardProps {
  brief: Pick<Brief, "task" | "system" | "context">;
  draft: DraftState;
  className?: string;
}

export function TimelineCard({ brief, draft, className }: TimelineCardProps): ReactNode {
  const steps = hasTimeline(draft.transcript) && wholeTranscript(brief, draft);
  if (!steps) return null;
  const claims = (draft.verification?.claims ?? []).map((claim, index) => ({ ...claim, index }));
  const cited = claims.flatMap(({ step }) => step ?? []);
  const share = Math.min(room.text, Math.max(200, Math.floor(room.page / steps.length)));
  const calls = steps.filter(({ type }) => type === "tool").length;

  const list = (from: number, to: number): ReactNode => (
    <ol key={from} start={from + 1} className="divide-y">
      {steps.slice(from, to).map((step, offset) => {
        const index = from + offset;
        const own = claims.filter((claim) => claim.step === index);
        return (
          <li
            key={index}
            id={stepAnchor(index)}
            tabIndex={-1}
            className={clsx("flex gap-3 px-4 py-2.5", anchorLook)}
          >
            <span className="min-w-5 text-right text-xs leading-5 text-muted tabular-nums">{index + 1}</span>
            <div className="min-w-0 flex-1 space-y-1.5">
              <StepBody step={step} most={own.length > 0 ? room.text : share} />
              {own.map((claim) => (
                <p key={claim.index} className="flex items-baseline gap-2">
                  <StandingBadge standing={claim.standing} />
                  <a href={`#${claimAnchor(claim.index)}`} className="link min-w-0">
                    <q>{excerpt(claim.said, 140)}</q>
                  </a>
                </p>
              ))}
            </div>
          </li>
        );
      })}
    </ol>
  );

  return (
    <Card
      title="Transcript"
      className={className}
      aside={`${plural(steps.length, "step")}, ${plural(calls, "tool call")}`}
    >
      <div className="divide-y text-sm">
        {timelineParts(steps.length, cited).map(({ from, to, isFolded }) =>
          isFolded ? (
            <details key={from}>
              <summary className="bg-sunken px-4 py-2 text-muted -outline-offset-2">
                Steps {formatNumber(from + 1)} to {formatNumber(to)}
              </summary>
              {list(from, to)}
            </details>
          ) : (
            list(from, to)
          ),
        )}
      </div>
    </Card>
  );
}
