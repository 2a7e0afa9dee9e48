import { z } from "zod";
import type { Check } from "../../case/plan";
import { type Bounds, boundsFields, requireOrderedBounds } from "../../text/bounds";
import { type LengthUnit, lengthUnits } from "../../text/measure-length";

export const scopes = [
  "text",
  "paragraph",
  "sentence",
  "line",
  "item",
  "bullet",
  "section",
  "stanza",
] as const;

export interface LengthOptions extends Bounds {
  unit: LengthUnit;
  about?: number;
  per: (typeof scopes)[number];
  orPerItem?: boolean;
}

export const lengthOptions: z.ZodType<LengthOptions> = z
  .strictObject({
    unit: z.enum(lengthUnits).default("words").meta({ title: "Unit", description: "What is counted." }),
    ...boundsFields("The shortest length that passes.", "The longest length that passes."),
    about: z
      .int()
      .min(1)
      .optional()
      .meta({ title: "About", description: "A rough length, in place of limits." }),
    per: z
      .enum(scopes)
      .default("text")
      .meta({ title: "Per", description: "Measures the whole text, or each such part of it." }),
    orPerItem: z.boolean().optional().meta({
      title: "Or per item",
      description:
        "The limit may be meant for each item, so a longer text whose items keep to it is inconclusive.",
    }),
  })
  .superRefine(requireOrderedBounds)
  .refine(
    ({ min, max, about }) => (about === undefined) === ((min ?? max) !== undefined),
    "Give a min, a max or both, or else an about",
  );

export function isLengthIn(unit: string, { verifier, options }: Check): boolean {
  return verifier === "length" && options.unit === unit;
}
