import { isDirect } from "../case/check-modifiers";
import { maskMark } from "../case/mask-mark";
import { type Check, type Plan, requestedPath } from "../case/plan";
import { valueText } from "../case/variables";
import { parseDocument } from "../text/document";
import { subjectOf } from "./check-subject";
import { type Claim, withStanding } from "./claims/claim";
import type { Finding } from "./finding";
import { blank, markTests } from "./mark-tests";
import { negate } from "./negate";
import { plainEvidence, plainOptions } from "./plain-evidence";
import { findUnsourced, type Unsourced } from "./unsourced/find-unsourced";
import type { Evidence, Outcome, Registry, Verifier, Work } from "./verifier";

export interface Verification {
  findings: Finding[];
  claims: Claim[];
  /** Left out where there are none. */
  unsourced?: Unsourced[];
}

export interface Deliverable {
  /** Null when the deliverable is the reply. */
  path: string | null;
  /** Null when the requested file is missing, is not text or is older than the work. */
  text: string | null;
}

/** The text that is counted and judged: the first file that the plan asks for, else the reply. */
export function findDeliverable(
  plan: Plan,
  work: Pick<Work, "reply" | "workspace">,
  file?: string,
): Promise<Deliverable> {
  return deliverableAt(file ?? requestedPath(plan), work);
}

async function deliverableAt(
  path: string | null,
  work: Pick<Work, "reply" | "workspace">,
): Promise<Deliverable> {
  if (path === null) return { path, text: work.reply };
  const file = await work.workspace?.read(path);
  return { path: file?.path ?? path, text: file && file.origin !== "earlier" ? file.text : null };
}

/** Runs every check of a plan on one draft. `onProgress` hears after each what has been found so far. */
export async function runChecks(
  plan: Plan,
  work: Work,
  verifiers: Registry,
  onProgress?: (soFar: Verification) => void,
): Promise<Verification> {
  const reply = parseDocument(work.reply);
  const findings: Finding[] = [];
  const claims: Claim[] = [];
  // Verifiers go by what others asked and found, which a negated or transformed check would falsify.
  const checks = plan.checks.map((check) => (isDirect(check) ? check : blank));
  const earlier: Finding[] = [];
  const evidenceOn = ({ path, text }: Deliverable): Evidence => ({
    ...work,
    reply,
    deliverable: text === work.reply ? reply : parseDocument(text ?? ""),
    deliverablePath: path,
    deliverableMissing: text === null,
    checks,
    verifiers,
    earlier,
    ...(path === null && work.transformed && "value" in work.transformed && work.transformed),
  });
  const main = evidenceOn(await findDeliverable(plan, work));
  const others = new Map([[requestedPath(plan), main]]);
  for (const [index, check] of plan.checks.entries()) {
    const verifier = verifiers.find(({ id }) => id === check.verifier);
    let evidence = main;
    if (check.file !== undefined) {
      evidence = others.get(check.file) ?? evidenceOn(await deliverableAt(check.file, work));
      others.set(check.file, evidence);
    }
    const subject = await subjectOf(check, work, verifiers);
    if (subject && subject.error === undefined)
      evidence = { ...evidenceOn({ path: null, text: valueText(subject.value) }), ...subject };
    if (verifier?.embeds) evidence = { ...evidence, embedded: work.embeddings?.[index] };
    // Ranges in another text than the reply point at nothing that is shown.
    const isShown = !subject || evidence.deliverable === reply;
    const outcome =
      verifier && subject?.error === undefined
        ? await observe(verifier, evidence, check)
        : unavailable(check, subject?.error);
    for (const claim of outcome.claims ?? []) claims.push(withStanding(claim));
    const again = verifier?.quick
      ? (blind: Evidence): Promise<Outcome> => observe(verifier, blind, check)
      : null;
    const wasMasked = work.transcript && work.stop === null && evidence.deliverable.text.includes(maskMark);
    const isBlind = wasMasked && check.origin !== "standing" && !verifier?.withoutDeliverable;
    for (const seen of await markTests(check, outcome.findings, evidence, again)) {
      const found = isBlind && seen.status === "passed" ? { ...seen, ...unseen } : seen;
      const finding: Finding = {
        verifier: check.verifier,
        check: index,
        status: found.status,
        expected: found.expected ?? null,
        observed: found.observed ?? null,
        message: found.message,
        measured: found.measured ?? null,
        repair: found.repair ?? null,
        file: found.file === undefined ? evidence.deliverablePath : found.file,
        range: (isShown && found.range) || null,
        ...(found.score !== undefined && { score: found.score }),
        ...(found.test && { test: true }),
        ...(found.ask && { ask: found.ask }),
        ...(found.ask && subject && { subject: evidence.deliverable.text }),
        ...(found.hollow && { hollow: true }),
        ...(verifier?.aboutClaims && { aboutClaims: true }),
        ...(isShown && found.items && { items: found.items }),
      };
      findings.push(finding);
      if (isDirect(check)) earlier.push(finding);
    }
    onProgress?.({ findings, claims });
  }
  const unsourced = findUnsourced(main);
  return { findings, claims, ...(unsourced.length > 0 && { unsourced }) };
}

/** A check may be there to find the very key that was masked. */
const unseen = {
  status: "inconclusive",
  message: "A key or token in the text was masked, so the check could not see it as it was written.",
  measured: "masked",
} as const;

/** A run recorded from the command line may hold a check, such as `--command`, that only it can make. */
function unavailable(
  { verifier, asked }: Check,
  why = `the ${verifier} verifier does not run here`,
): Outcome {
  const message = `Could not check for ${asked}: ${why}`;
  return { findings: [{ status: "inconclusive", message }] };
}

async function observe(
  verifier: Verifier,
  evidence: Evidence,
  { options, not, asked }: Check,
): Promise<Outcome> {
  const unknown = (why: string): Outcome => ({
    findings: [
      {
        status: "inconclusive",
        message: `Could not check for ${not ? asked : verifier.describe(options)}: ${why}`,
      },
    ],
  });
  if (evidence.deliverableMissing && !verifier.withoutDeliverable) {
    return unknown(`there is no text to read at ${evidence.deliverablePath}`);
  }
  try {
    const outcome = await (verifier.exact
      ? verifier.verify(evidence, options)
      : verifier.verify(plainEvidence(evidence), plainOptions(options)));
    if (outcome.findings.length === 0) return unknown("the verifier reported nothing");
    return not ? { ...outcome, findings: negate(outcome.findings, asked) } : outcome;
  } catch (error) {
    return unknown(`the verifier broke (${error instanceof Error ? error.message : String(error)})`);
  }
}
