const labels: Record<string, string> = {
  "item-count": "Item count",
  claims: "Claims about its own work",
  complete: "Empty or cut off",
  score: "Judge's score",
  "judge-unreadable": "Unreadable judge",
  "same-weights": "Judge not independent",
  unreachable: "Provider not reachable",
  interrupted: "Reply broke off",
  "context-overflow": "Prompt too long",
  busy: "Provider busy",
  rejected: "Request rejected",
  "server-error": "Provider error",
  internal: "Crosscheck's own error",
  "nothing-to-judge": "No text for the judge",
  "reasoning-limit": "Cut off while reasoning",
  "judge-evidence": "Pass without evidence",
  "panel-split": "Judges disagree",
  "panel-incomplete": "Missing vote",
  budget: "Budget spent",
  json: "JSON",
  blind: "Blind review",
  passed: "Passes",
};

/** A verifier's id, a claim's kind or a fault's cause, in words. */
export function causeLabel(cause: string): string {
  return Object.hasOwn(labels, cause)
    ? String(labels[cause])
    : cause.charAt(0).toUpperCase() + cause.slice(1).replaceAll("-", " ");
}
