import type { Target } from "./figure";

function target(set: string, measure: string, direction: Target["direction"], percent: number): Target {
  return { set, measure, direction, target: percent };
}

export const targets = {
  wrongCountsPassed: target("item-counts", "wrong counts passed", "at most", 5),
  rightCountsPassed: { ...target("item-counts", "right counts passed", "at least", 70), reached: 55 },
  soundCountsPassed: target("item-counts", "the same, of those with no other fault", "at least", 70),
  rightCountsFailed: target("item-counts", "right counts failed for their count", "at most", 3),
  countsInvented: target("no-count-prompts", "given an item count", "at most", 3),
  breachesPassed: target("ifeval", "wrong answers passed", "at most", 5),
  compliantPassed: target("ifeval", "right answers passed", "at least", 80),
  compliantFailed: target("ifeval", "right answers failed", "at most", 5),
  foreignWrongPassed: target("other-languages", "wrong answers passed", "at most", 2),
  foreignRightFailed: target("other-languages", "right answers failed", "at most", 3),
  unfamiliarWrongPassed: target("unfamiliar", "wrong answers passed", "at most", 8),
  unfamiliarRightFailed: target("unfamiliar", "right answers failed", "at most", 5),
  wrongNumbersPassed: target("gsm8k", "wrong answers passed", "at most", 1),
  rightNumbersPassed: target("gsm8k", "right answers passed", "at least", 97),
  referenceWrongPassed: target("references", "wrong answers passed", "at most", 0),
  referenceRightPassed: target("references", "right answers passed", "at least", 95),
  pathsFound: target("file-claims", "claimed paths found", "at least", 90),
  claimsInvented: target("file-claims", "non-claims flagged", "at most", 5),
  placeholdersCaught: target("placeholders", "placeholders caught", "at least", 85),
  completeFlagged: target("placeholders", "complete answers flagged", "at most", 5),
  passedStopped: target("all, streamed", "passing answers stopped", "at most", 0),
  inconclusiveStopped: target("all, streamed", "inconclusive answers stopped", "at most", 1),
  failedStopped: target("all, streamed", "failing answers stopped", "at least", 1),
} satisfies Record<string, Target>;
