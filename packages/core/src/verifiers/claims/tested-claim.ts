import type { Observation } from "../verifier";
import type { ReportedClaim } from "./claim";

/** A claim, with the finding that it gives when it is false or cannot be checked. */
export interface TestedClaim {
  /** Without `said`, the words are those at its range. */
  claim: Omit<ReportedClaim, "said"> & Partial<ReportedClaim>;
  finding?: Pick<Observation, "status" | "message" | "repair">;
}
