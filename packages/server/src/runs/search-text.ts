import { bothEnds, stepText } from "@crosscheck/core/case/step-text";
import type { Transcript } from "@crosscheck/core/case/transcript";
import { storable } from "@crosscheck/db/storable";

/** In characters. The index grows with every one, and a transcript can have millions. */
const most = { step: 2_000, transcript: 50_000 };

/** What a search reads of a transcript: its latest steps. */
export function searchText(transcript: Transcript): string | null {
  let text = "";
  for (const step of transcript.toReversed()) {
    if (text.length >= most.transcript) break;
    text = `${bothEnds(stepText(step), most.step, "\n")}\n${text}`;
  }
  return storable(text.slice(-most.transcript)) || null;
}
