import type { Claim, Standing } from "@crosscheck/core/verifiers/claims/claim";
import clsx from "clsx";
import type { ReactNode } from "react";

export const stepAnchor = (index: number): string => `step-${index + 1}`;
export const claimAnchor = (index: number): string => `claim-${index + 1}`;

/** For what a link within the page leads to. */
export const anchorLook = "scroll-my-24 -outline-offset-2 target:bg-accent-soft";

const looks: Record<Standing, string> = {
  backed: "bg-good-soft text-good",
  contradicted: "bg-bad-soft text-bad",
  unbacked: "bg-bad-soft text-bad",
  stale: "bg-bad-soft text-bad",
  unmeasured: "bg-sunken text-muted",
};

export function StandingBadge({ standing }: Pick<Claim, "standing">): ReactNode {
  return <span className={clsx("badge capitalize", looks[standing])}>{standing}</span>;
}

/** Under a claim's words. `linked` says whether the page has the timeline. */
export function ClaimStanding({ claim, linked }: { claim: Claim; linked: boolean }): ReactNode {
  return (
    <p className="mt-1 flex flex-wrap items-center gap-2 text-xs">
      <StandingBadge standing={claim.standing} />
      {linked && claim.step !== undefined && (
        <a href={`#${stepAnchor(claim.step)}`} className="link">
          Step {claim.step + 1}
        </a>
      )}
    </p>
  );
}
