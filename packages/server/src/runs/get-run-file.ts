import { workspacePath } from "@crosscheck/core/case/workspace-path";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { plural } from "@crosscheck/core/text/format";
import { z } from "zod";
import { pruned } from "../platform/pruned";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { findRun } from "./get-run";

const ordinal = z.coerce.number().int().min(1).max(1_000_000);

export const fileQuerySchema = z.object({
  path: z
    .string("The path is missing.")
    .describe("The file's path, as in the run's `files`, or as the task wrote it."),
  attempt: ordinal.optional().describe("The attempt's number. By default the latest."),
  draft: ordinal.optional().describe("The draft's number. By default the delivered one."),
});

export async function getRunFile(
  services: Services,
  id: string,
  query: unknown,
): Promise<{ path: string; content: Uint8Array }> {
  const wanted = parseInput(fileQuerySchema, query);
  const { prisma } = services.database;
  const run = await findRun(services, id);
  const attempt = wanted.attempt ?? run.attempt;
  const draft =
    wanted.draft ?? (await prisma.attempt.findFirst({ where: { runId: id, number: attempt } }))?.draft;
  const where = { runId: id, attempt, path: workspacePath(wanted.path) };
  const file = draft ? await prisma.file.findFirst({ where: { ...where, draft } }) : null;
  if (!file) throw new Refusal(404, "That draft of the run has no file at that path.");
  const { path, content, size, sha256 } = file;
  if (content === null)
    throw pruned(`the file is gone. It had ${plural(size, "byte")} and the SHA-256 ${sha256}`);
  return { path, content };
}
