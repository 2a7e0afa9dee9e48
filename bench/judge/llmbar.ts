import { createHash } from "node:crypto";
import type { Reading } from "@crosscheck/core/audit/summarise-audit";
import { type Share, shareOf } from "@crosscheck/core/judge/share";
import { z } from "zod";
import { readRows } from "../accuracy/corpus";

const pairSchema = z.object({
  id: z.string(),
  subset: z.string(),
  prompt: z.string(),
  a: z.string(),
  b: z.string(),
  better: z.enum(["a", "b"]),
});

export type Pair = z.infer<typeof pairSchema>;

/** Longer pairs would use up the time on a processor. */
const longest = 800;

/** The same pairs every time: the subsets take turns, each in the order of its ids' hashes. */
export async function samplePairs(folder: string, count: number): Promise<Pair[]> {
  const hash = ({ id }: Pair): string => createHash("sha256").update(id).digest("hex");
  const pairs = (await readRows(folder, "llmbar", pairSchema))
    .filter(({ prompt, a, b }) => prompt.length + Math.max(a.length, b.length) <= longest)
    .sort((a, b) => (hash(a) < hash(b) ? -1 : 1));
  const turn = (pair: Pair): number => pairs.filter(({ subset }) => subset === pair.subset).indexOf(pair);
  return pairs.toSorted((a, b) => turn(a) - turn(b)).slice(0, count);
}

export interface PairResult {
  /** Of all pairs, so that a tie or an unreadable reply is not right. */
  right: Share;
  wrong: number;
  ties: number;
  unreadable: number;
}

/** Each entry is what the better answer got, then the worse. */
export function summarisePairs(pairs: [Reading, Reading][]): PairResult {
  const signs = pairs.map(([better, worse]) =>
    better.score === null || worse.score === null ? null : Math.sign(better.score - worse.score),
  );
  const count = (sign: number | null): number => signs.filter((other) => other === sign).length;
  return {
    right: shareOf(signs, (sign) => sign === 1),
    wrong: count(-1),
    ties: count(0),
    unreadable: count(null),
  };
}
