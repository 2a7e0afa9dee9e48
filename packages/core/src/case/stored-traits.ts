// Plans and findings of format version 1 name their verifier and lack these fields, so its ids stand in for them.

/** The path of the file that a check asks for, as the task wrote it. */
export function pathOf(check: {
  verifier: string;
  options: Record<string, unknown>;
  path?: string;
  not?: boolean;
}): string | null {
  if (check.not) return null;
  return check.path ?? (check.verifier === "file" ? String(check.options.path) : null);
}

/** Whether a finding is about what the model said of its work, and not about the work. */
export function isAboutClaims(finding: { verifier: string; aboutClaims?: true }): boolean {
  return finding.aboutClaims ?? finding.verifier === "claims";
}
