import { z } from "zod";

const codeLanguages = ["any", "json", "yaml", "javascript", "typescript", "python"] as const;

export interface CodeOptions {
  language: (typeof codeLanguages)[number];
}

export const codeOptions: z.ZodType<CodeOptions> = z.strictObject({
  language: z
    .enum(codeLanguages)
    .default("any")
    .meta({ title: "Language", description: "The code blocks in this language must parse." }),
});
