import { z } from "zod";

export const gitStateSchema = z
  .strictObject({
    commit: z
      .string()
      .regex(/^[\da-f]{4,64}$/i, "The commit must be its hash, of 4 to 64 hexadecimal digits.")
      .nullish(),
    branch: z
      .string()
      .regex(/^[^\p{Cc}\p{Cs}]{1,255}$/u, "The branch must be one line of 1 to 255 characters.")
      .nullish(),
    dirty: z.boolean().nullish().describe("True when tracked files differed from the commit."),
  })
  .refine(({ commit, branch }) => commit || branch, "Give a commit or a branch.")
  .describe("The code that the batch tested.");

export type GitState = z.infer<typeof gitStateSchema>;

/** "main@1a2b3c4 (dirty)" */
export function formatGit({ commit, branch, dirty }: GitState): string {
  return [branch, commit?.slice(0, 7)].filter(Boolean).join("@") + (dirty ? " (dirty)" : "");
}
