import { type Answer, type Ask, mayBeSame } from "../case/question";
import { excerpt, listOf } from "../text/format";
import type { Finding } from "../verifiers/finding";

export type AskingFinding = Finding & { ask: Ask };

/** Whether the finding waits for an answer from this judge. */
export function awaits(finding: Finding, judge: string): finding is AskingFinding {
  const { ask, status, answers = [] } = finding;
  return ask !== undefined && status === "inconclusive" && answers.every((answer) => answer.judge !== judge);
}

/** As with a score, a failure needs no evidence. What is missing cannot be quoted, so nor does a no. */
export function isBacked({ yes, evidence }: Answer, not: boolean): boolean {
  return yes === not || evidence === "found" || (!yes && evidence === "none");
}

/** The finding once every judge has answered. `not` is its check's. */
export function settleQuestion(finding: AskingFinding, answers: Answer[], not: boolean): Finding {
  const { question, reference, sources } = finding.ask;
  const quoted = `"${excerpt(question, 160)}"`;
  const saying = (yes: boolean): string =>
    listOf(answers.filter((answer) => answer.yes === yes).map(({ judge }) => judge));
  const [first] = answers;
  const unbacked = answers.find((answer) => !isBacked(answer, not));
  if (!first || (saying(true) && saying(false))) {
    const message = `The judges disagree on ${quoted}: yes from ${saying(true)}, no from ${saying(false)}`;
    return { ...finding, answers, message, measured: "the judges disagree" };
  }
  const word = first.yes ? "yes" : "no";
  if (unbacked) {
    const message = `The judge ${unbacked.judge} said ${word} to ${quoted}, but quoted nothing that is in the draft, even when asked again`;
    return { ...finding, answers, message, measured: "no answer with a quote" };
  }
  const passes = first.yes !== not;
  // A judge that saw a reference may repeat it, so its words stay out of what a producer is told.
  const why = reference === undefined && !sources ? ` ${first.reason}` : "";
  return {
    ...finding,
    answers,
    status: passes ? "passed" : "failed",
    observed: first.degree ?? first.yes,
    ...(first.degree !== undefined && { score: not ? 1 - first.degree : first.degree }),
    ...(finding.message.endsWith(mayBeSame)
      ? {
          message: `${finding.message.slice(0, -mayBeSame.length)}, which the judge finds ${first.yes ? "the same" : "different"}`,
        }
      : {
          measured: `the judge says ${word}${first.degree === undefined ? "" : ` (${first.degree})`}`,
          message: `The judge says ${word} to ${quoted}`,
        }),
    repair: passes ? null : `A judge must be able to say ${not ? "no" : "yes"} to "${question}".${why}`,
    ...(first.range && { file: first.file, range: first.range }),
  };
}

/** Why a question has no result, as a run's cause. Null where it is only unchecked. */
export function troubleWith({ answers = [] }: Finding): "panel-split" | "judge-evidence" | null {
  if (new Set(answers.map(({ yes }) => yes)).size > 1) return "panel-split";
  return answers.some(({ evidence }) => evidence === "invented") ? "judge-evidence" : null;
}
