import { z } from "zod";

/** What a planner can have counted. */
export const units = [
  "items",
  "bullets",
  "lines",
  "stanzas",
  "sections",
  "words",
  "sentences",
  "paragraphs",
  "characters",
] as const;
/** What it can ask for besides. Terms and paths are the clause's own, which code takes from it. */
export const forms = [
  "uses-terms",
  "avoids-terms",
  "starts-with",
  "ends-with",
  "no-commas",
  "lowercase",
  "uppercase",
  "json",
  "file",
] as const;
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
  check: z.enum([...units, ...forms]),
  relation: z.enum(relations).default("exactly"),
  /** 0 where there is none. For `between`, the lower one. */
  number: z.int().min(0).default(0),
  per: z.enum(scopes).default("answer"),
});

export type Proposal = z.output<typeof proposalSchema>;
export type Unit = (typeof units)[number];
export type Form = (typeof forms)[number];

/** "at least 3 words per item" */
export function describeProposal({ check, relation, number, per }: Proposal): string {
  return [number > 0 && `${relation} ${number}`, check, per !== "answer" && `per ${per}`]
    .filter(Boolean)
    .join(" ");
}
