"use client";

import { createContext, type ReactNode, use } from "react";

const faults: Record<string, string> = {
  score: "Judge's score",
  "judge-unreadable": "Unreadable judge",
  "same-weights": "Judge not independent",
  unreachable: "Provider not reachable",
  interrupted: "Reply broke off",
  "context-overflow": "Prompt too long",
  busy: "Provider busy",
  rejected: "Request rejected",
  "server-error": "Provider error",
  "service-failed": "Service failed",
  internal: "Crosscheck's own error",
  "nothing-to-judge": "No text for the judge",
  "reasoning-limit": "Cut off while reasoning",
  "judge-evidence": "Pass without evidence",
  "panel-split": "Judges disagree",
  "panel-incomplete": "Missing vote",
  unverified: "Not verified",
  runaway: "Draft stopped",
  transform: "Transform failed",
  budget: "Budget spent",
  blind: "Blind review",
  passed: "Passes",
};

const Labels = createContext(faults);

/** `verifiers` has, by cause, what each verifier of the server calls its failures. */
export function CauseLabels({
  verifiers,
  children,
}: {
  verifiers: Record<string, string>;
  children: ReactNode;
}): ReactNode {
  return <Labels value={{ ...faults, ...verifiers }}>{children}</Labels>;
}

/** Puts a verifier's id or a fault's cause in words. */
export type LabelOfCause = (cause: string) => string;

export function useCauseLabel(): LabelOfCause {
  const labels = use(Labels);
  return (cause) =>
    Object.hasOwn(labels, cause)
      ? String(labels[cause])
      : cause.charAt(0).toUpperCase() + cause.slice(1).replaceAll("-", " ");
}

export function CauseLabel({ cause }: { cause: string }): ReactNode {
  return useCauseLabel()(cause);
}
