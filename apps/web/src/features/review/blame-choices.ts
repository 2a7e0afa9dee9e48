import { causeOf } from "@crosscheck/core/run/result";
import type { ItemDetail } from "@crosscheck/server/reviews/get-item";
import type { LabelOfCause } from "@/features/runs/cause-label";
import type { Choice } from "@/ui/radios";

export function blameLabel(wrong: string, causeLabel: LabelOfCause): string {
  const [kind, id = ""] = wrong.split(":");
  if (kind === "verifier") return `the check “${causeLabel(causeOf(id))}”`;
  return kind === "criterion" ? `the judge's score for ${id}` : "nothing checks for this";
}

/** What can have been wrong about a verdict, likeliest first. */
export function blameChoices({ drafts, delivered, machine }: ItemDetail, causeLabel: LabelOfCause): Choice[] {
  const draft = drafts.find(({ number }) => number === delivered);
  const passed = machine?.verdict === "passed";
  const findings = (draft?.verification?.findings ?? []).filter(
    ({ status }) => passed || status === "failed",
  );
  const verifiers = findings
    .filter((finding, index) => findings.findIndex(({ verifier }) => verifier === finding.verifier) === index)
    .map(({ verifier, message }) => ({
      value: `verifier:${verifier}`,
      label: `${causeLabel(causeOf(verifier))}: ${message}`,
    }));
  const criteria = (draft?.score?.criteria ?? [])
    .toSorted((a, b) => (passed ? b.score - a.score : a.score - b.score))
    .map(({ id, score }) => ({ value: `criterion:${id}`, label: `The judge's ${score} for ${id}` }));
  const answers = (draft?.score?.required ?? [])
    .filter(({ met }) => met === passed)
    .map(({ id, met }) => ({
      value: `criterion:${id}`,
      label: `The judge's ${met ? "yes" : "no"} for ${id}`,
    }));
  return passed
    ? [...criteria, ...answers, ...verifiers, { value: "unchecked", label: "Nothing checks for this fault" }]
    : [...verifiers, ...answers, ...criteria];
}
