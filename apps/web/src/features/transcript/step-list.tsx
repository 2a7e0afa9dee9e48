"use client";

import type { Transcript } from "@crosscheck/core/case/transcript";
import { excerpt, formatNumber } from "@crosscheck/core/text/format";
import type { Claim } from "@crosscheck/core/verifiers/claims/claim";
import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { WithCode } from "@/ui/with-code";
import { anchorLook, claimAnchor, StandingBadge, stepAnchor } from "./claim-links";
import { StepBody } from "./step-body";

interface StepListProps {
  /** The index of the first step. */
  from: number;
  steps: Transcript;
  claims: Claim[];
}

export function StepList({ from, steps, claims }: StepListProps): ReactNode {
  const numbered = claims.map((claim, index) => ({ ...claim, anchor: claimAnchor(index) }));
  return (
    <ol start={from + 1} className="divide-y">
      {steps.map((step, offset) => {
        const index = from + offset;
        return (
          <li
            key={index}
            id={stepAnchor(index)}
            tabIndex={-1}
            className={clsx("flex gap-3 px-4 py-2.5", anchorLook)}
          >
            <span className="min-w-5 text-right text-xs leading-5 text-muted tabular-nums">{index + 1}</span>
            <div className="min-w-0 flex-1 space-y-1.5">
              <StepBody step={step} />
              {numbered
                .filter((claim) => claim.step === index)
                .map(({ anchor, standing, said }) => (
                  <p key={anchor} className="flex items-baseline gap-2">
                    <StandingBadge standing={standing} />
                    <a href={`#${anchor}`} className="link min-w-0">
                      <q>
                        <WithCode text={excerpt(said, 140)} />
                      </q>
                    </a>
                  </p>
                ))}
            </div>
          </li>
        );
      })}
    </ol>
  );
}

/** Drawn only while it is open, which keeps a page of a thousand steps quick. */
export function FoldedSteps({ from, steps }: Omit<StepListProps, "claims">): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="bg-sunken px-4 py-2 text-muted -outline-offset-2">
        Steps {formatNumber(from + 1)} to {formatNumber(from + steps.length)}
      </summary>
      {isOpen && <StepList from={from} steps={steps} claims={[]} />}
    </details>
  );
}
