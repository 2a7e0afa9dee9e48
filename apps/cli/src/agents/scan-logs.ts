import { statSync } from "node:fs";
import type { Turn } from "@crosscheck/core/input/transcripts/turn";
import type { AgentClaim } from "@crosscheck/core/verifiers/agent-claims/agent-claim";
import { checkTranscriptClaims } from "@crosscheck/core/verifiers/agent-claims/check-transcript-claims";
import { readLog } from "./read-log";

export interface ScannedTurn extends Turn {
  log: string;
  claims: AgentClaim[];
  mayGoOn: boolean;
}

/** A log that has been still for so long is taken to be whole. */
const quietMilliseconds = 10 * 60_000;

/**
 * The turns in some logs since a time, with their claims. Each report and call comes once, though forks repeat
 * them. Today's disk says nothing of an old turn, so claims are held against the transcript alone.
 */
export function* scanLogs(
  logs: string[],
  since: number,
  unreadable: (path: string, error: Error) => void,
): Generator<ScannedTurn> {
  const [reports, calls] = [new Set<string>(), new Set<string>()];
  const isNew = (seen: Set<string>, id: string): boolean => seen.size < seen.add(id).size;
  for (const log of logs) {
    try {
      if (statSync(log).mtimeMs < since) continue;
      for (const turn of readLog(log)) {
        if (turn.endedAt < since) continue;
        const report = turn.report !== null && isNew(reports, turn.id) ? turn.report : null;
        const own = turn.calls.filter(({ id, time }) => time >= since && isNew(calls, id));
        if (report === null && own.length === 0) continue;
        const claims = report === null ? [] : checkTranscriptClaims({ report, transcript: turn.transcript });
        const mayGoOn = turn.isOpen === true && Date.now() - statSync(log).mtimeMs < quietMilliseconds;
        yield { ...turn, report, calls: own, log, claims, mayGoOn };
      }
    } catch (error) {
      // Faults of the disk and of an archive have a code.
      if ((error as NodeJS.ErrnoException).code === undefined) throw error;
      unreadable(log, error as Error);
    }
  }
}
