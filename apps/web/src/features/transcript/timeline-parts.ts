import type { Transcript } from "@crosscheck/core/case/transcript";

/** A prompt and one reply are on the page already. */
export function hasTimeline(transcript: Transcript | null | undefined): boolean {
  const work = transcript?.filter((step) => step.type !== "message" || step.role === "assistant") ?? [];
  return work.length > 1 || work.some(({ type }) => type === "tool");
}

/** The steps from `from` up to `to`, which is not among them. */
export interface Part {
  from: number;
  to: number;
  isFolded: boolean;
}

/** In steps. */
const shown = { first: 2, last: 10, aroundCited: 1 };
const folded = { least: 10, most: 100 };

/** Folds the long stretches that are neither at an end nor beside a step that a claim cites. */
export function timelineParts(length: number, cited: number[]): Part[] {
  const parts: Part[] = [];
  for (let index = 0; index < length; index++) {
    const isFolded =
      index >= shown.first &&
      index < length - shown.last &&
      cited.every((step) => Math.abs(step - index) > shown.aroundCited);
    const last = parts.at(-1);
    if (last?.isFolded === isFolded && last.to - last.from < folded.most) last.to++;
    else parts.push({ from: index, to: index + 1, isFolded });
  }
  return parts.map((part) => ({ ...part, isFolded: part.isFolded && part.to - part.from >= folded.least }));
}
