import { type PassMark, type Score, shortfall } from "./score";

/** What a revision must mend, a line each. Empty when the score is a pass. */
export function weaknesses(score: Score, mark: PassMark): string[] {
  const needed = Math.max(mark.threshold, mark.criterionFloor);
  return (score.votes ?? [score])
    .filter((vote) => shortfall(vote, mark) !== null)
    .flatMap(({ required, criteria, demands = [] }) => [
      ...demands.filter(({ met }) => !met).map(({ text, reason }) => `"${text}" is not met: ${reason}`),
      ...required.filter(({ met }) => !met).map(({ id, reason }) => `${id}, required and not met: ${reason}`),
      ...criteria
        .filter(({ score }) => score < needed)
        .map(({ id, score, reason }) => `${id}, ${score} of 10: ${reason}`),
    ]);
}
