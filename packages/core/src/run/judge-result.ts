import type { Score } from "../judge/score";
import type { Fault, JudgeEvent } from "./run-event";

/** A reply after which the judge was asked again. With a `score`, it could be read and its evidence failed. */
export interface RefusedReply {
  problem: string;
  reply: string | null;
  score: Score | null;
  thought: boolean;
}

/** All that one judge has said on one draft. It is over once there is a vote or a fault. */
export interface JudgeResult {
  judge: string;
  refused: RefusedReply[];
  /** It counts only when there is no fault. */
  vote: Score | null;
  /** Whether the judge was left to think for its vote. */
  thought: boolean;
  fault: Fault | null;
}

export function judgeResultOf(judgeResults: JudgeResult[], judge: string): JudgeResult {
  const found = judgeResults.find((result) => result.judge === judge);
  return found ?? { judge, refused: [], vote: null, thought: false, fault: null };
}

export function applyJudgeEvent(judgeResults: JudgeResult[], event: JudgeEvent): JudgeResult[] {
  const before = judgeResultOf(judgeResults, "judge" in event ? event.judge : event.score.judge);
  return [...judgeResults.filter((result) => result !== before), { ...before, ...changeOf(before, event) }];
}

function changeOf({ refused }: JudgeResult, event: JudgeEvent): Partial<JudgeResult> {
  if (event.type === "abstained") return { fault: event.fault, vote: event.score ?? null };
  if (event.type === "voted") return { vote: event.score, thought: event.thought };
  const what =
    event.type === "judge-unreadable"
      ? { reply: event.reply, score: null }
      : { reply: null, score: event.score };
  return { refused: [...refused, { problem: event.problem, thought: event.thought, ...what }] };
}
