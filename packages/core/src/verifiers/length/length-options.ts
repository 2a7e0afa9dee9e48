import { z } from "zod";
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
  })
  .superRefine(requireOrderedBounds)
  .refine(
    ({ min, max, about }) => (about === undefined) === ((min ?? max) !== undefined),
    "Give a min, a max or both, or else an about",
  );
