import type { Range } from "../../text/range";
import type { Standing } from "../claims/claim";

export type { Standing };

export interface Ruling {
  standing: Standing;
  /** One plain sentence. */
  evidence: string;
  /** The index in the transcript of the step that shows it. */
  step: number | null;
}

/** Something that an agent says it did, held against what it did. */
export interface AgentClaim extends Ruling {
  kind: "check" | "action" | "file";
  /** What is claimed, in a word or two: "tests", "refund", a path. */
  claimed: string;
  /** Where in the report it is said. */
  range: Range;
}

/** What the caller can see of the disk and git. An answer of `undefined` means that it cannot tell. */
export interface DiskEvidence {
  /**
   * The state of a path as the report writes it, which may be a bare name. `changed` and `unchanged` are since the
   * work began, `present` is for when that is not known, and `missing` means that no file can be meant.
   */
  file(path: string): "changed" | "unchanged" | "present" | "missing" | undefined;
  /** Whether the repository has a commit whose hash begins so. */
  hasCommit?(hash: string): boolean | undefined;
}

export function failsRun({ standing }: Ruling): boolean {
  return standing !== "backed" && standing !== "unmeasured";
}

export function ruling(standing: Standing, evidence: string, step: number | null = null): Ruling {
  return { standing, evidence, step };
}
