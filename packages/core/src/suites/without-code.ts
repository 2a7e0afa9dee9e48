import type { Case } from "../case/case";
import type { Check, Plan } from "../case/plan";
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
      const { enabled, weight } = check;
      const what = needsCode(check, isTransformed && enabled !== false, runsThere);
      return what ? { ...standIn(what), enabled, weight } : check;
    });
    if (!part.transform) return checks ? { ...part, checks } : part;
    return { ...part, transform: undefined, checks: [...(checks ?? []), standIn("the transform")] };
  };
  return { ...strip(suite), cases: suite.cases.map(strip) };
}

/** The same for the plan of a run, of which a case is to be made. */
export function planWithoutCode(plan: Plan, runsThere: (verifier: string) => boolean): Plan {
  const planned = (what: string): Check => ({
    verifier: elsewhere.id,
    options: { what },
    asked: what,
    origin: "user",
    source: null,
    test: true,
  });
  const checks = plan.checks.map((check) => {
    const what = needsCode(check, plan.transform !== undefined && check.origin === "user", runsThere);
    return what ? { ...planned(what), weight: check.weight } : check;
  });
  if (plan.transform === undefined) return { ...plan, checks };
  return { ...plan, transform: undefined, checks: [...checks, planned("the transform")] };
}

/** Names a check that cannot be made without code. */
function needsCode(
  { verifier, transform }: Pick<GivenCheck, "verifier" | "transform">,
  isTransformed: boolean,
  runsThere: (verifier: string) => boolean,
): string | null {
  if (!runsThere(verifier)) return `the ${verifier} check`;
  return transform || isTransformed ? `the ${verifier} check after a transform` : null;
}

function standIn(what: string): GivenCheck {
  return { verifier: elsewhere.id, options: { what }, add: true };
}
