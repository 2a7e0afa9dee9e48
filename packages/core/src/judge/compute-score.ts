import type { Finding } from "../verifiers/finding";
import type { Deliverable } from "../verifiers/run-checks";
import { quoteFinder, substanceOf, wordsIn } from "./quote-finder";
import type { Grades } from "./read-judge-reply";
import type { Rubric } from "./rubric";
import { type QuoteEvidence, roundScore, type Score } from "./score";
import { withheldMark } from "./withhold-self";

interface Graded {
  judge: string;
  rubric: Rubric;
  grades: Grades;
  findings: Finding[];
  /** The deliverable, then any further files. */
  texts: Deliverable[];
}

/** Checks each quote against the draft, applies the caps and computes the composite. */
export function computeScore({ judge, rubric, grades, findings, texts }: Graded): Score {
  const failed = new Set(
    findings.filter(({ status }) => status === "failed").map(({ verifier }) => verifier),
  );
  const check = quoteChecker(texts);
  const criteria = grades.criteria.map(({ criterion: { id, weight, cap }, score, reason, quote }) => ({
    id,
    weight,
    score: cap && failed.has(cap.verifier) ? Math.min(score, cap.max) : score,
    given: score,
    reason,
    ...check(quote),
  }));
  const weights = criteria.reduce((sum, { weight }) => sum + weight, 0);
  const total = criteria.reduce((sum, { weight, score }) => sum + weight * score, 0);
  // A yes that quotes nothing shows nothing, and is no answer.
  const demands = grades.demands
    .map(({ quote, ...answer }) => ({ ...answer, ...check(quote) }))
    .filter(({ met, evidence }) => !met || evidence !== "none");
  return {
    judge,
    rubric: { id: rubric.id, version: rubric.version },
    composite: roundScore(total / weights),
    criteria,
    required: grades.required.map(({ quote, ...answer }) => ({ ...answer, ...check(quote) })),
    ...(demands.length > 0 && { demands }),
  };
}

const noQuote = /^\W{0,5}(?:n\/?a|none|null|no quote)\W{0,5}$/i;

function quoteChecker(texts: Deliverable[]): (quote: string) => QuoteEvidence {
  const finders = texts.map(({ path, text }) => ({ file: path, find: quoteFinder(text ?? "") }));
  // One word is in any text and shows nothing, but "42" may be all that a short answer has.
  const isLong = substanceOf(texts.map(({ text }) => text?.slice(0, 2000)).join("")) > 60;
  return (quote) => {
    const nowhere = { quote, file: null, range: null };
    const words = quote.replaceAll(withheldMark, "…");
    if (substanceOf(words) < (isLong ? 4 : 1)) return { ...nowhere, evidence: "none" };
    for (const { file, find } of finders) {
      const range = find(words);
      if (range && isLong && wordsIn(words) < 2) return { ...nowhere, evidence: "none" };
      if (range) return { quote, evidence: "found", file, range };
    }
    return { ...nowhere, evidence: noQuote.test(quote) ? "none" : "invented" };
  };
}
