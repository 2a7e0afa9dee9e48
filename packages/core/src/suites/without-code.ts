import type { Case } from "../case/case";
import { elsewhere } from "../verifiers/elsewhere/elsewhere";
import type { GivenCheck } from "./fill-check";
import type { Suite } from "./suite";

/** A suite as a server may store it. Each check that needs code leaves a stand-in, so that none is lost unseen. */
export function withoutCode<Whole extends Omit<Suite, "name">>(
  suite: Whole,
  runsThere: (verifier: string) => boolean,
): Whole {
  const strip = <Part extends Pick<Case, "checks" | "transform">>(part: Part): Part => {
    const isTransformed = Boolean(part.transform ?? suite.transform);
    const checks = part.checks?.map((check) => {
      const { verifier, enabled, weight } = check;
      const isCode = !runsThere(verifier);
      if (!isCode && !check.transform && (!isTransformed || enabled === false)) return check;
      return { ...standIn(`the ${verifier} check${isCode ? "" : " after a transform"}`), enabled, weight };
    });
    if (!part.transform) return checks ? { ...part, checks } : part;
    return { ...part, transform: undefined, checks: [...(checks ?? []), standIn("the transform")] };
  };
  return { ...strip(suite), cases: suite.cases.map(strip) };
}

function standIn(what: string): GivenCheck {
  return { verifier: elsewhere.id, options: { what }, add: true };
}
