import type { Transcript } from "../../case/transcript";
import { failsRun, type Ruling, ruling } from "./agent-claim";

export const noTranscript: Ruling = ruling("unmeasured", "There is no transcript to hold it against.");

/** Work that the transcript does not hold may have made a claim true, unless the evidence comes after it. */
export function allowForGaps(found: Ruling, transcript: Transcript): Ruling {
  const gap = failsRun(found) ? transcript.findLastIndex(({ type }) => type === "gap") : -1;
  return gap > (found.step ?? -1)
    ? ruling("unmeasured", "Part of the work is missing from the transcript.", gap)
    : found;
}
