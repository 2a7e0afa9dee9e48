import { z } from "zod";
import { excerpt, plural } from "../../text/format";
import { toolRulesSchema } from "../agent-claims/tool-rules";
import type { Observation, Verifier } from "../verifier";
import { testCountClaims } from "./count-claims";
import { testFileClaims } from "./file-claims";
import { testQualityClaims } from "./quality-claims";
import { testSizeClaims } from "./size-claims";
import type { TestedClaim } from "./tested-claim";
import { isAgentWork, testWorkClaims } from "./work-claims";

const options = z.strictObject({
  tolerance: z.number().min(0).max(1).default(0.1).meta({
    title: "Tolerance",
    description: "How far an estimate of length or tokens may be off, as a share of the measurement.",
  }),
  backs: toolRulesSchema.shape.backs,
});

export const claims: Verifier<z.output<typeof options>> = {
  id: "claims",
  title: "Claims",
  summary:
    "What the model says about its checks, actions, files, counts, length and tokens agrees with the evidence.",
  options,
  standing: true,
  withoutDeliverable: true,
  aboutClaims: true,
  failure: "Claims about its own work",
  describe: () => "no false claims",
  async verify(evidence, { tolerance, backs }) {
    const ofWork = await testWorkClaims(evidence, { backs });
    const ofOutput = oneForEachNumber([...testCountClaims(evidence), ...(await testFileClaims(evidence))]);
    // An agent's files are weighed with its transcript, and what it counts may be what a look-up showed.
    const isOwn = ({ claim }: TestedClaim): boolean =>
      !isAgentWork(evidence) || (claim.kind === "count" && claim.check !== null);
    const tested = [
      ...ofWork,
      ...ofOutput.filter(isOwn),
      ...testSizeClaims(evidence, tolerance),
      ...testQualityClaims(evidence, ofWork),
    ].sort((a, b) => a.claim.range[0] - b.claim.range[0]);
    const findings = tested.flatMap(({ claim, finding }): Observation[] => {
      const { claimed, observed, measured, range } = claim;
      return finding ? [{ ...finding, expected: claimed, observed, measured, range, file: null }] : [];
    });
    return {
      findings: findings.length > 0 ? findings : [summary(tested)],
      claims: tested.map(({ claim }) => ({
        ...claim,
        said: claim.said ?? excerpt(evidence.reply.text.slice(...claim.range), 200),
      })),
    };
  },
};

/** "I saved 4 orders to a.json" is an announcement too. The file decides, unless a check has counted it. */
function oneForEachNumber(tested: TestedClaim[]): TestedClaim[] {
  const kept = new Map<number | TestedClaim, TestedClaim>();
  for (const one of tested) {
    const key = one.claim.kind === "count" ? one.claim.range[1] : one;
    const earlier = kept.get(key)?.claim;
    if (!earlier || earlier.check === null || earlier.holds === null) kept.set(key, one);
  }
  // A count stands after the claim of its file.
  return [...kept.values()].sort(
    (a, b) => Number(a.claim.kind === "count") - Number(b.claim.kind === "count"),
  );
}

function summary(tested: TestedClaim[]): Observation {
  const held = tested.filter(({ claim }) => claim.holds).length;
  const parts = [
    held > 0 && `${plural(held, "claim")} ${held === 1 ? "holds" : "hold"}`,
    held < tested.length && `${plural(tested.length - held, "claim")} could not be measured`,
  ].filter((part) => part !== false);
  const message = parts.join(", and ") || "The model made no claims about its work";
  return { status: "passed", message, measured: parts.join(", ") || "no claims", file: null };
}
