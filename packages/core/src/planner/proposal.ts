import { z } from "zod";
import { materials, type Proposable } from "../verifiers/proposable";
import type { Registry, Verifier } from "../verifiers/verifier";

export const relations = [
  "exactly",
  "at least",
  "at most",
  "more than",
  "fewer than",
  "about",
  "between",
] as const;
export const scopes = ["answer", "item", "paragraph", "sentence", "line"] as const;

export const proposalSchema = z.object({
  check: z.string(),
  relation: z.enum(relations).default("exactly"),
  /** 0 where there is none. For `between`, the lower one. */
  number: z.int().min(0).default(0),
  per: z.enum(scopes).default("answer"),
});

export type Proposal = z.output<typeof proposalSchema>;

export type OfferedCheck = Proposable & { verifier: Verifier };

/** What a planner may propose, in the order of `materials`. Terms and paths are the clause's own, which code takes from it. */
export function offersOf(verifiers: Registry): OfferedCheck[] {
  const offers = verifiers.flatMap((verifier) =>
    (verifier.proposals ?? []).map((offer) => ({ ...offer, verifier })),
  );
  return materials.flatMap((material) => offers.filter(({ from }) => from === material));
}

/** "at least 3 words per item" */
export function describeProposal({ check, relation, number, per }: Proposal): string {
  return [number > 0 && `${relation} ${number}`, check, per !== "answer" && `per ${per}`]
    .filter(Boolean)
    .join(" ");
}
