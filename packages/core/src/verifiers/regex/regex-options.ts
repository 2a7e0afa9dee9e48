import { z } from "zod";
import { compilePattern } from "./compile-pattern";

export interface RegexOptions {
  pattern: string;
  forbidden: boolean;
  ignoreCase: boolean;
  multiline: boolean;
  javascript?: boolean;
}

export const regexOptions: z.ZodType<RegexOptions> = z
  .strictObject({
    pattern: z
      .string()
      .min(1)
      .max(1000, { abort: true })
      .meta({ title: "Pattern", description: "Without slashes." }),
    forbidden: z
      .boolean()
      .default(false)
      .meta({ title: "Forbidden", description: "The text must not match." }),
    ignoreCase: z
      .boolean()
      .default(false)
      .meta({ title: "Ignore case", description: "Capitals match small letters." }),
    multiline: z
      .boolean()
      .default(false)
      .meta({ title: "Per line", description: "^ and $ match at each line." }),
    javascript: z.boolean().optional().meta({
      title: "As JavaScript does",
      description: "Allows lookaround and backreferences, under a time limit, and trims nothing.",
    }),
  })
  .superRefine(({ pattern, javascript }, issues) => {
    try {
      if (javascript) new RegExp(pattern);
      else compilePattern(pattern);
    } catch (error) {
      const message = `The pattern cannot be used: ${error instanceof Error ? error.message : String(error)}`;
      issues.addIssue({ code: "custom", path: ["pattern"], message });
    }
  });
