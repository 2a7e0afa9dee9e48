import { type Check, requestedPath, toldPath } from "../case/plan";
import type { Evidence, Observation, Outcome } from "./verifier";

/** Keeps a hidden check's place, since findings name their checks by index. */
export const blank: Check = { verifier: "", options: {}, asked: "", origin: "user", source: null };

/**
 * Marks what a check found as a test's where it would give a test away. Verifiers read each other's checks and
 * findings, as a file's least size follows from a count, so a fault is told only as it is found without the tests.
 * `again` repeats the check. It is null for one that may be slow or have effects, such as a command.
 */
export async function markTests(
  check: Check,
  found: Observation[],
  evidence: Evidence,
  again: ((evidence: Evidence) => Promise<Outcome>) | null,
): Promise<Observation[]> {
  const { checks, earlier, deliverableMissing } = evidence;
  const hide = (finding: Observation): Observation => ({ ...finding, test: true });
  const lacksHiddenFile =
    deliverableMissing && check.file === undefined && requestedPath({ checks }) !== toldPath({ checks });
  if (check.test || lacksHiddenFile) return found.map(hide);
  if (!again || !checks.some(({ test }) => test) || found.every(({ status }) => status === "passed"))
    return found;

  const blind = await again({
    ...evidence,
    checks: checks.map((other) => (other.test ? blank : other)),
    earlier: earlier.filter(({ test }) => !test),
  });
  return found.map((finding) => {
    if (finding.status === "passed") return finding;
    const alike = blind.findings.filter(
      ({ status, range }) => status === finding.status && String(range) === String(finding.range),
    );
    return alike.find(({ message }) => message === finding.message) ?? alike[0] ?? hide(finding);
  });
}
