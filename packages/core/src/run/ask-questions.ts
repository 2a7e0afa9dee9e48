import type { Answer, Ask } from "../case/question";
import { quoteChecker } from "../judge/compute-score";
import type { JudgeBrief } from "../judge/judge-request";
import { asCriteria, gradeOf, questionRequest } from "../judge/question-request";
import { type Grades, readJudgeReply } from "../judge/read-judge-reply";
import { awaits, isBacked, settleQuestion } from "../judge/settle-question";
import type { Model } from "../models/model";
import { cutOff } from "../models/reply-object";
import type { Finding } from "../verifiers/finding";
import { callJudge, unreadableFault } from "./ask-judge";
import { briefOn, refuseSharedAliases } from "./judge-draft";
import type { RunModels } from "./open-models";
import type { StepContext } from "./run-environment";
import type { PipelineEvent } from "./run-event";
import type { DraftState } from "./run-state";

/** What a judge is shown decides what its words can give away, so only questions that are alike in it share a call. */
function materialOf({ ask, test, subject }: Finding): string {
  return JSON.stringify([test, subject, ask?.reference, ask?.sources]);
}

/**
 * Has one judge answer the question of `next`, and those that can share its call. It is asked once more after a
 * reply that cannot be read or is not backed. Throws a `ModelError` when it cannot answer.
 */
export async function* askQuestions(
  context: StepContext,
  models: RunModels,
  draft: DraftState,
  next: Finding,
): AsyncGenerator<PipelineEvent, void> {
  const judge = models.judges.find(({ info }) => awaits(next, info.id));
  if (!judge) throw new Error("No judge is left to answer a question");
  const material = materialOf(next);
  const open = (draft.verification?.findings ?? []).flatMap((finding, position) =>
    awaits(finding, judge.info.id) && materialOf(finding) === material
      ? { position, finding, not: context.spec.plan.checks[finding.check]?.not === true }
      : [],
  );
  const asks = open.map(({ finding }) => finding.ask);
  const brief = { ...(await briefOn(context, draft)), system: context.spec.system };
  if (next.subject !== undefined) brief.texts = [{ path: null, text: next.subject }];

  let answers: Answer[] | null = null;
  let [problem, thinks]: [string | null, boolean] = [null, judge.info.thinking];
  for (let tries = 0; tries < 2 && (tries === 0 || problem !== null); tries++) {
    const options = { judge: judge.info, thinks, problem };
    const reply = yield* callJudge(context, judge, draft.number, (takesSchema) =>
      questionRequest(brief, asks, { ...options, takesSchema }),
    );
    const read = readJudgeReply(reply, asCriteria(asks));
    if ("problem" in read) {
      problem = read.problem;
      thinks &&= problem === cutOff;
      continue;
    }
    answers = answersOf(read.grades, asks, judge, brief);
    // A place in another text than the draft points at nothing that is shown.
    if (next.subject !== undefined) answers = answers.map((answer) => ({ ...answer, range: null }));
    const isSound = answers.every(
      (answer, index) => answer.evidence !== "invented" && isBacked(answer, open[index]?.not ?? false),
    );
    problem = isSound ? null : "it did not back each answer with words that are in the draft";
  }
  if (!answers) {
    yield { type: "faulted", fault: unreadableFault(judge.info.id, problem ?? "") };
    return;
  }
  refuseSharedAliases(context, models);
  const findings = open.map(({ position, finding, not }, index) => {
    const heard = [...(finding.answers ?? []), ...answers.slice(index, index + 1)];
    const isLast = heard.length === models.judges.length;
    return {
      position,
      finding: isLast ? settleQuestion(finding, heard, not) : { ...finding, answers: heard },
    };
  });
  yield { type: "answered", draft: draft.number, findings };
}

function answersOf(
  { criteria, required }: Grades,
  asks: Ask[],
  { info }: Model,
  { texts }: JudgeBrief,
): Answer[] {
  const check = quoteChecker(texts);
  const graded = criteria.map(({ criterion, ...grade }) => ({ id: criterion.id, ...grade }));
  return asks.flatMap(({ threshold = 0 }, index) => {
    const grade = gradeOf([...graded, ...required], index);
    if (!grade) return [];
    const said =
      "met" in grade ? { yes: grade.met } : { yes: grade.score / 10 >= threshold, degree: grade.score / 10 };
    return { judge: info.id, ...said, reason: grade.reason, ...check(grade.quote) };
  });
}
