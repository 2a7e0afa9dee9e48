import { statSync } from "node:fs";
import type { Case } from "@crosscheck/core/case/case";
import type { PlacedCase } from "@crosscheck/core/input/read-cases";
import { LogReader } from "@crosscheck/core/input/transcripts/log-reader";
import type { LoggedCall, Turn } from "@crosscheck/core/input/transcripts/turn";
import { InputError } from "@crosscheck/core/input-error";
import { limits } from "@crosscheck/core/limits";
import { readLog } from "./read-log";

/** Where a log shows its agent. */
const head = { bytes: 2 ** 20, lines: 50 };

/** A case for each turn of a coding agent's log that ends in a report. Null when the file is no such log. */
export function logCases(
  file: string,
  bytes: Uint8Array,
  place: string,
): { cases: PlacedCase[]; turns: Turn[] } | null {
  const text = (end?: number): string => new TextDecoder().decode(bytes.subarray(0, end));
  const probe = new LogReader();
  for (const line of text(head.bytes).split("\n", head.lines)) probe.read(line);
  if (!probe.agent && !file.endsWith(".jsonl.zst")) return null;
  // Only beside a file can its subagents' logs be found.
  const turns = file !== "-" && statSync(file).isFile() ? turnsOfFile(file) : turnsIn(text());
  const cases = turns
    .filter(({ report }) => report !== null)
    .map((turn, index) => ({
      place: `${place}, turn ${index + 1}`,
      case: { id: `turn-${index + 1}`, ...caseOfTurn(turn), usage: usageOf(turn.calls) },
    }));
  if (cases.length === 0)
    throw new InputError(`${place} is an agent's log, but no turn in it ends in a report yet.`);
  return { cases, turns };
}

export function caseOfTurn({ task, report, transcript }: Turn): Case & { conversation: "agent" } {
  const asked = task?.trim().slice(0, limits.task) || "(The log holds no request.)";
  return { task: asked, output: report, messages: transcript, conversation: "agent" };
}

function turnsOfFile(file: string): Turn[] {
  try {
    return [...readLog(file)];
  } catch (error) {
    throw new InputError(`${file} could not be read to its end: ${(error as Error).message}.`);
  }
}

function turnsIn(log: string): Turn[] {
  const reader = new LogReader();
  return [...log.split("\n").flatMap((line) => reader.read(line)), ...reader.end()];
}

/** A count that one call lacks is unknown. A part, such as the cache, that one lacks is none. */
function usageOf(calls: LoggedCall[]): Record<string, number> | null {
  if (
    calls.length === 0 ||
    calls.some(({ usage }) => usage.inputTokens === null || usage.outputTokens === null)
  )
    return null;
  const names = [
    "inputTokens",
    "outputTokens",
    "cachedTokens",
    "cacheWriteTokens",
    "reasoningTokens",
  ] as const;
  return Object.fromEntries(
    names
      .filter((name) => calls.some(({ usage }) => usage[name] !== null))
      .map((name) => [name, calls.reduce((sum, { usage }) => sum + (usage[name] ?? 0), 0)]),
  );
}
