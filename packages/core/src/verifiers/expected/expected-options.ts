import { z } from "zod";

export const mostLabels = 100;

export const expectedOptions = z.strictObject({
  compare: z.enum(["number", "label", "json", "text"]).optional().meta({
    title: "Compare as",
    description: "By default it follows from the expected answer.",
  }),
  labels: z.array(z.string().trim().min(1).max(200)).max(mostLabels).optional().meta({
    title: "Labels",
    description: "Every label that could be given. By default, those of the task and the suite.",
  }),
  tolerance: z.number().min(0).optional().meta({
    title: "Tolerance",
    description: "How far a number may be from the expected one.",
  }),
  form: z.enum(["alone", "boxed", "hashes"]).optional().meta({
    title: "Form",
    description: "The answer stands alone, in \\boxed{} or after ####.",
  }),
});

export type ExpectedOptions = z.output<typeof expectedOptions>;
export type ComparedAs = NonNullable<ExpectedOptions["compare"]>;
