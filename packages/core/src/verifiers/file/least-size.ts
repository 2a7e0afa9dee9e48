import type { Check } from "../../case/plan";
import { workspacePath } from "../../case/workspace-path";
import { itemCount } from "../item-count/item-count";
import { length } from "../length/length";
import { parts } from "../parts/parts";
import type { Verifier } from "../verifier";

/** For a file that nothing better measures. */
export const defaultMinBytes = 100;

/** A count or a length that the plan holds a file to. */
export interface Measure {
  verifier: Verifier;
  options: Check["options"];
  /** The fewest bytes that the file needs besides. */
  leastBytes: number;
}

const measuring: Verifier[] = [itemCount, length, parts];

/** Far less than any real text has, and more than "x". Other units, such as items, may be a digit and a break. */
const bytesPerUnit: Record<string, number> = { characters: 0.1, words: 0.5, sentences: 10, paragraphs: 20 };

export function measuresOf(path: string, checks: Check[]): Measure[] {
  const first = checks.find(({ verifier }) => verifier === "file")?.options.path;
  return checks.flatMap(({ verifier: id, options, file = String(first) }) => {
    const verifier = measuring.find((known) => known.id === id);
    if (!verifier || workspacePath(file) !== workspacePath(path)) return [];
    return [{ verifier, options, leastBytes: leastBytesUnder(options) }];
  });
}

export function leastBytesOf(measures: Measure[]): number {
  return Math.min(defaultMinBytes, ...measures.map(({ leastBytes }) => leastBytes));
}

/**
 * A demand for two or more of anything replaces the minimum. Any scrap is one sentence and is under
 * 200 words, so such a demand only lowers it, to what leaves room for a short answer.
 */
function leastBytesUnder({ min, max, about, unit, per = "text" }: Check["options"]): number {
  const fewest = Number(min ?? about ?? 0);
  if (fewest >= 2) return 1;
  if (per !== "text") return defaultMinBytes;
  const units = fewest === 1 ? 1 : Number(max ?? 0);
  // "No bullets" limits nothing but the form.
  return units === 0 ? defaultMinBytes : Math.ceil(units * (bytesPerUnit[String(unit)] ?? 2));
}
