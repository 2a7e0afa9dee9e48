import { computeScore } from "../judge/compute-score";
import { evidenceProblem, isUnsupportedPass } from "../judge/evidence";
import { fewestTokens, type JudgeBrief, judgeRequest, wasCut } from "../judge/judge-request";
import { readJudgeReply } from "../judge/read-judge-reply";
import type { Score } from "../judge/score";
import type { ChatReply, ChatRequest, Model, ModelInfo } from "../models/model";
import { ModelError } from "../models/model-error";
import { cutOff, onlyThought } from "../models/reply-object";
import { formatNumber } from "../text/format";
import { callWithSchema } from "./call-with-schema";
import { type JudgeResult, judgeResultOf } from "./judge-result";
import type { StepContext } from "./run-environment";
import type { Fault, PipelineEvent } from "./run-event";
import type { DraftState } from "./run-state";

/**
 * Asks one judge once. The step repeats: once after an unreadable reply, and once after one whose evidence
 * failed. Throws a `ModelError` when the judge cannot answer, or cannot read the whole draft.
 */
export async function* askJudge(
  context: StepContext,
  judge: Model,
  draft: DraftState,
  brief: JudgeBrief,
): AsyncGenerator<PipelineEvent, void> {
  const { id } = judge.info;
  const result = judgeResultOf(draft.judgeResults, id);
  const on = { draft: draft.number };
  const cast = (score: Score, thought: boolean): PipelineEvent => {
    if (!isUnsupportedPass(score, context.spec.settings)) return { type: "voted", ...on, score, thought };
    const message = `The judge ${id} gave a passing ${score.composite} of 10, but could not back it with quotes that are in the draft, even when asked again.`;
    return { type: "abstained", ...on, judge: id, score, fault: { cause: "judge-evidence", message } };
  };
  const last = result.refused.at(-1);
  const requoted = result.refused.find(({ score }) => score !== null);
  if (requoted?.score && last !== requoted) {
    yield cast(requoted.score, requoted.thought);
    return;
  }
  if (last && !requoted && result.refused.length >= 2) {
    yield { type: "abstained", ...on, judge: id, fault: unreadableFault(id, last.problem) };
    return;
  }

  const thought = shouldThink(context, judge.info, result);
  const options = { judge: judge.info, thinks: thought, problem: last?.problem ?? null };
  const reply = yield* callJudge(context, judge, draft.number, (takesSchema) =>
    judgeRequest(brief, { ...options, takesSchema }),
  );
  const read = readJudgeReply(reply, brief.rubric, brief.demands);
  if ("problem" in read) {
    yield { type: "judge-unreadable", ...on, judge: id, problem: read.problem, reply: reply.text, thought };
    return;
  }
  const score = computeScore({ ...brief, judge: id, grades: read.grades });
  const unquoted = read.grades.demands.length > (score.demands?.length ?? 0);
  const problem = requoted ? null : evidenceProblem(score, context.spec.settings, unquoted);
  yield problem ? { type: "judge-requoted", ...on, score, problem, thought } : cast(score, thought);
}

/** A thinking judge thinks. When one way gives nothing readable the other is tried, and kept for later drafts. */
function shouldThink({ state }: StepContext, judge: ModelInfo, { refused }: JudgeResult): boolean {
  if (!judge.thinking) return false;
  const last = refused.at(-1);
  if (last) return last.score || last.problem === cutOff ? last.thought : !last.thought;
  const earlier = state.drafts.map(({ judgeResults }) => judgeResultOf(judgeResults, judge.id));
  return earlier.findLast(({ vote }) => vote !== null)?.thought ?? true;
}

export function unreadableFault(judge: string, problem: string): Fault {
  const advice =
    problem === cutOff || problem === onlyThought
      ? "Give it a larger context window, or a shorter rubric."
      : "Run again with a stronger judge.";
  const message = `The judge ${judge} gave two replies that could not be read: ${problem}. ${advice}`;
  return { cause: "judge-unreadable", message };
}

/** Throws a `ModelError` when the judge cannot answer, or cannot read the whole request. */
export async function* callJudge(
  context: StepContext,
  judge: Model,
  draft: number,
  requestOf: (takesSchema: boolean) => ChatRequest,
): AsyncGenerator<PipelineEvent, ChatReply> {
  const { id, contextTokens } = judge.info;
  let fewest = 0;
  const tooLong = (why: string): ModelError =>
    new ModelError(
      "context-overflow",
      `The draft and its context are too long for the judge ${id}: at least ${formatNumber(fewest)} tokens, ${why}. Pick a judge with a larger context window.`,
      { retryable: false },
    );
  const reply = yield* callWithSchema(
    context,
    judge,
    { role: "judge", stage: "judge", draft },
    (takesSchema) => {
      const request = requestOf(takesSchema);
      fewest = fewestTokens(request.messages);
      if (contextTokens !== null && fewest > contextTokens)
        throw tooLong(`and its window holds ${formatNumber(contextTokens)}`);
      return request;
    },
  );
  const read = reply.usage.inputTokens;
  if (wasCut(fewest, read)) throw tooLong(`of which its server read only ${formatNumber(read ?? 0)}`);
  return reply;
}
