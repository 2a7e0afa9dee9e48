import type { QuoteEvidence } from "../case/quote-evidence";
import { mean } from "../statistics/mean-interval";
import type { Finding } from "../verifiers/finding";
import type { Deliverable } from "../verifiers/run-checks";
import { quoteFinder, substanceOf, wordsIn } from "./quote-finder";
import type { Grades } from "./read-judge-reply";
import type { Rubric } from "./rubric";
import { roundScore, type Score } from "./score";
import { withheldMark } from "./withhold-self";

const meanScore = (values: number[]): number => roundScore(mean(values));

/** A panel's score: the mean of its votes, each criterion with the words of its hardest marker. */
export function combineVotes(key: string, cast: [Score, ...Score[]]): Score {
  const votes = cast.toSorted((a, b) => (a.judge < b.judge ? -1 : 1));
  const [{ rubric, criteria, required }] = cast;
  const answers = votes.flatMap(({ demands = [] }) => demands);
  // One no stands. A yes needs every vote.
  const demands = [...new Set(answers.map(({ demand }) => demand))].flatMap((index) => {
    const own = answers.filter(({ demand }) => demand === index);
    return own.find(({ met }) => !met) ?? (own.length === votes.length ? own.slice(0, 1) : []);
  });
  return {
    judge: key,
    rubric,
    composite: meanScore(votes.map(({ composite }) => composite)),
    criteria: criteria.map((_, index) => {
      const all = votes.flatMap((vote) => vote.criteria[index] ?? []);
      return {
        ...all.reduce((low, other) => (other.score < low.score ? other : low)),
        score: meanScore(all.map(({ score }) => score)),
        given: meanScore(all.map(({ given }) => given)),
      };
    }),
    required: required.map((_, index) =>
      votes
        .flatMap((vote) => vote.required[index] ?? [])
        .reduce((kept, other) => (kept.met && !other.met ? other : kept)),
    ),
    ...(demands.length > 0 && { demands }),
    votes,
  };
}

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

export function quoteChecker(texts: Deliverable[]): (quote: string) => QuoteEvidence {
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
