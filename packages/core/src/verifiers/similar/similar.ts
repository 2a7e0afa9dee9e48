import { z } from "zod";
import { limits } from "../../limits";
import { modelIdSchema } from "../../models/model";
import { excerpt } from "../../text/format";
import type { Verifier } from "../verifier";

const options = z.strictObject({
  to: z
    .array(z.string().min(1).max(limits.task))
    .min(1)
    .max(100)
    .meta({ title: "Similar to", description: "Any one of these will do." }),
  model: modelIdSchema.meta({
    title: "Embedding model",
    description: "Such as openai/text-embedding-3-small or ollama/nomic-embed-text.",
  }),
  threshold: z
    .number()
    .min(-1)
    .max(1)
    .default(0.75)
    .meta({ title: "Threshold", description: "The least cosine that passes." }),
});

type Options = z.output<typeof options>;

const references = ({ to }: Options): string =>
  `"${excerpt(to[0] ?? "", 60)}"${to.length > 1 ? ` or ${to.length - 1} more` : ""}`;

export const similar: Verifier<Options> = {
  id: "similar",
  title: "Similar meaning",
  summary: "Compares the embedding of the text with that of a reference.",
  options,
  exact: true,
  embeds: ({ model, to }) => ({ model, texts: to }),
  describe: (given) => `a similarity of ${given.threshold} or more to ${references(given)}`,
  describeNot: (given) => `a similarity below ${given.threshold} to ${references(given)}`,
  verify({ embedded = { error: "no model is at hand" } }, given) {
    if ("error" in embedded)
      return {
        findings: [{ status: "inconclusive", message: `Could not embed the text: ${embedded.error}` }],
      };
    const [own = [], ...others] = embedded.vectors;
    const cosines = others.map((other) => cosine(own, other));
    const reaches = (value: number): boolean => value >= given.threshold - Number.EPSILON;
    const score = cosines.find(reaches) ?? Math.max(...cosines);
    const measured = `a similarity of ${Number(score.toFixed(3))}`;
    const message = `Asked for ${similar.describe(given)}, gave ${measured}`;
    const found = { expected: given.threshold, observed: score, measured, message };
    return {
      findings: [{ ...found, status: reaches(score) ? "passed" : "failed", score, scoreIfNot: 1 - score }],
    };
  },
};

/** A vector of zeros, which stands for an empty text, is like nothing. */
function cosine(a: number[], b: number[]): number {
  const dot = (x: number[], y: number[]): number =>
    x.reduce((sum, value, at) => sum + value * (y[at] ?? 0), 0);
  return dot(a, b) / (Math.sqrt(dot(a, a)) * Math.sqrt(dot(b, b))) || 0;
}
