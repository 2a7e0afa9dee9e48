import { noTranscript } from "../agent-claims/gaps";
import type { Evidence } from "../verifier";
import { commandEvidence } from "./command-evidence";
import { readQualityClaims } from "./read-quality-claims";
import type { TestedClaim } from "./tested-claim";
import { testedClaim } from "./work-claims";

const mostQualityClaims = 10;

/** Self-praise is only recorded, where its words make none of the `weighed` claims. */
export function testQualityClaims(evidence: Evidence, weighed: TestedClaim[]): TestedClaim[] {
  return readQualityClaims(evidence.reply, mostQualityClaims).flatMap(({ words, range, aboutTests }) => {
    if (weighed.some(({ claim }) => claim.range[0] < range[1] && range[0] < claim.range[1])) return [];
    // With a command, the tests are the user's own, whatever kind of text the task asks for.
    if (aboutTests && commandEvidence("tests", evidence))
      return testedClaim({ kind: "check", claimed: "tests", range, ...noTranscript }, evidence);
    return {
      claim: {
        kind: "quality",
        claimed: words,
        range,
        observed: null,
        holds: null,
        measured: null,
        check: null,
      },
    };
  });
}
