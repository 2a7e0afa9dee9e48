import { type Check, requestedPath } from "../../case/plan";
import { workspacePath } from "../../case/workspace-path";
import type { Evidence, Verifier } from "../verifier";

/** For a file that nothing better measures. */
export const defaultMinBytes = 100;

/** A count or a length that the plan holds a file to. */
export interface Measure {
  verifier: Verifier;
  options: Check["options"];
  /** The fewest bytes that the file needs besides. */
  leastBytes: number;
}

export function measuresOf(
  path: string,
  { checks, verifiers }: Pick<Evidence, "checks" | "verifiers">,
): Measure[] {
  const first = String(requestedPath({ checks }));
  return checks.flatMap(({ verifier: id, options, file = first }) => {
    const verifier = verifiers.find((known) => known.id === id);
    if (!verifier?.leastBytes || workspacePath(file) !== workspacePath(path)) return [];
    return [{ verifier, options, leastBytes: verifier.leastBytes(options) ?? defaultMinBytes }];
  });
}

export function leastBytesOf(measures: Measure[]): number {
  return Math.min(defaultMinBytes, ...measures.map(({ leastBytes }) => leastBytes));
}
