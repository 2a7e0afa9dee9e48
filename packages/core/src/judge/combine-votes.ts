import { roundScore, type Score } from "./score";

const mean = (values: number[]): number =>
  roundScore(values.reduce((sum, value) => sum + value, 0) / values.length);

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
    composite: mean(votes.map(({ composite }) => composite)),
    criteria: criteria.map((_, index) => {
      const all = votes.flatMap((vote) => vote.criteria[index] ?? []);
      return {
        ...all.reduce((low, other) => (other.score < low.score ? other : low)),
        score: mean(all.map(({ score }) => score)),
        given: mean(all.map(({ given }) => given)),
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
