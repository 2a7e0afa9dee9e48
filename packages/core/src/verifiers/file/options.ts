import { z } from "zod";
import { workspacePath } from "../../case/workspace-path";
import { limits } from "../../limits";

export const fileOptions = z.strictObject({
  path: z
    .string()
    .trim()
    .max(limits.path)
    .refine((path) => workspacePath(path) !== "", { error: "Give the path of a file" })
    .meta({ title: "Path", description: "Where the file must be." }),
  minBytes: z.int().min(0).optional().meta({
    title: "Minimum size",
    description:
      "The fewest bytes that the file may hold. Without it, 100 where nothing better measures the file.",
  }),
});

export type FileOptions = z.output<typeof fileOptions>;
