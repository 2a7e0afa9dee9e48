import { z } from "zod";
import { limits } from "../limits";
import { limitedText } from "./case";

export const variantIdSchema = limitedText("variant's id", 100)
  .trim()
  .min(1, "The variant's id is empty.")
  .refine((id) => !/[\p{Cc}\p{Cs}]/u.test(id), "The variant's id must be one line of plain text.");

const wording = (name: string): z.ZodString =>
  limitedText(name, limits.task).regex(/\S/, `The ${name} is empty. Write one, or leave it out.`);

const variantSchema = z
  .strictObject({
    id: variantIdSchema.describe("Names the variant in results."),
    template: wording("template").nullish().describe("Takes the place of the suite's template."),
    system: limitedText("system prompt", limits.task)
      .nullish()
      .describe("Takes the place of the suite's system prompt. Empty sends none."),
    messages: z
      .array(z.strictObject({ role: z.enum(["system", "user", "assistant"]), content: wording("message") }))
      .max(limits.messages)
      .refine((messages) => messages.at(-1)?.role === "user", "The messages must end in the user's.")
      .nullish()
      .describe(
        "A chat in place of a template. Variables are filled in each message, and one that is then empty is left out.",
      ),
  })
  .refine(({ template, messages }) => !(template && messages), 'Give "template" or "messages", not both.')
  .refine(
    ({ system, messages }) => !(system && messages?.some(({ role }) => role === "system")),
    'Give "system" or a system message, not both.',
  );

export const variantsSchema = z
  .array(variantSchema, "The variants must be a list.")
  .max(limits.variants, `A suite has at most ${limits.variants} variants.`)
  .superRefine((variants, issues) => {
    const twice = variants.find(({ id }, index) => variants.findIndex((other) => other.id === id) < index);
    if (twice) issues.addIssue(`Two variants have the id "${twice.id}". Give each its own.`);
  });

/** One wording of a suite's prompt. What it leaves out is the suite's. */
export type Variant = z.infer<typeof variantSchema>;
