import { z } from "zod";
import { InputError } from "../input-error";
import { type Usage, unknownUsage } from "../models/model";
import { atPlace } from "../parse/at-place";
import { excerpt, listOf } from "../text/format";
import { bareCountName, type Count, countsByName } from "./count-names";
import { readCount } from "./read-count";
import { settleUsage } from "./settle-usage";

const mostCharacters = 10_000;

/** Kept as it was given, so that the ledger can show it beside what was read from it. */
export const givenUsageSchema: z.ZodType<Record<string, unknown>> = z
  .record(z.string(), z.unknown())
  .superRefine((usage, issues) => {
    if (JSON.stringify(usage).length > mostCharacters)
      return issues.addIssue(
        "It is too long to be a usage object. Give that alone, without the rest of the reply.",
      );
    try {
      readGivenUsage(usage);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      issues.addIssue(error.message);
    }
  });

type Counts = Partial<Record<Count, number | null>>;

/** A case's `usage`, under any provider's names. An `InputError` names what cannot be read. */
export function readGivenUsage(given: object): Usage {
  const leaves = new Map(leavesOf(given).map((leaf) => [bareCountName(leaf[0]), leaf]));
  const counts: Counts = {};
  for (const [name, count] of countsByName) {
    const leaf = leaves.get(name);
    if (leaf) counts[count] ??= atPlace(leaf[0], () => readCount(leaf[1]));
  }
  refuseUnread(counts, [...leaves.values()]);

  const { inputTokens = null, outputTokens = null, totalTokens, thoughtsTokenCount } = counts;
  const cached = counts.cachedTokens ?? counts.cacheReadInputTokens ?? null;
  const written = counts.cacheWriteTokens ?? counts.cacheCreationInputTokens ?? null;
  const cache = (cached ?? 0) + (written ?? 0);
  // No call is empty, so zeros throughout mean that it was not counted.
  if (inputTokens === 0 && outputTokens === 0 && cache === 0) return unknownUsage;
  const addsUp = totalTokens === (inputTokens ?? 0) + (outputTokens ?? 0);
  // Gateways keep Anthropic's names for the cache beside an input that they have already made whole.
  const isWhole =
    addsUp ||
    leaves.has(bareCountName("prompt_tokens")) ||
    (counts.cachedTokens ?? counts.cacheWriteTokens ?? null) !== null;
  const besideInput =
    (isWhole && cache <= (inputTokens ?? 0) ? 0 : cache) + (counts.toolUsePromptTokenCount ?? 0);
  const besideOutput = addsUp ? 0 : (thoughtsTokenCount ?? 0);
  return settleUsage(
    {
      inputTokens: inputTokens === null ? null : readCount(inputTokens + besideInput),
      // Gemini leaves the count of the answer out when all the output was thinking.
      outputTokens: besideOutput > 0 ? readCount((outputTokens ?? 0) + besideOutput) : outputTokens,
      cachedTokens: cached,
      cacheWriteTokens: written,
      reasoningTokens: counts.reasoningTokens ?? thoughtsTokenCount ?? null,
    },
    totalTokens ?? null,
  );
}

/** Each value with its dotted path. No provider nests a count deeper than this. */
function leavesOf(usage: object): [string, unknown][] {
  return Object.entries(usage).flatMap(([key, value]): [string, unknown][] =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.entries(value).map(([inner, count]) => [`${key}.${inner}`, count])
      : [[key, value]],
  );
}

/** Providers add much that is no count, so a strange name matters only where it may be the one that is missing. */
function refuseUnread(counts: Counts, leaves: [string, unknown][]): void {
  const sides = [counts.inputTokens, counts.outputTokens].filter((count) => count !== undefined).length;
  if (sides === 2) return;
  const unread = leaves.filter(
    ([path, value]) =>
      value !== null &&
      value !== undefined &&
      (sides === 0 ||
        (/^[^.]*tok[^.]*$/i.test(path) && !Array.isArray(value) && !countsByName.has(bareCountName(path)))),
  );
  if (unread.length === 0) return;
  const named = listOf(unread.slice(0, 4).map(([path]) => `"${excerpt(path, 40)}"`));
  throw new InputError(
    `No count of input or output tokens can be read from ${named}. Give the provider's usage object as it is, or "inputTokens" and "outputTokens".`,
  );
}
