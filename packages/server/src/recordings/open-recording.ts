import { gitStateSchema } from "@crosscheck/core/batches/git-state";
import { variantIdSchema } from "@crosscheck/core/case/variant";
import { type Rubric, rubricChoiceSchema } from "@crosscheck/core/judge/rubric";
import { limits } from "@crosscheck/core/limits";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { specVersion } from "@crosscheck/core/run/run-spec";
import { z } from "zod";
import { batchLimits } from "../batches/batch-record";
import { openRecordedBatch } from "../batches/recorded-batch";
import { type Actor, requireRole } from "../platform/actor";
import { modelIdSchema } from "../platform/model-id-schema";
import type { Services } from "../platform/services";
import { resolveJudging } from "../rubrics/resolve-judging";
import { recordSuite } from "../suites/save-suite";
import { findProject } from "../team/projects";

const requestSchema = z.object({
  project: z.string().max(200).nullish(),
  rubric: rubricChoiceSchema.nullish(),
  batch: z
    .object({
      suite: z.unknown(),
      producers: z.array(modelIdSchema).max(batchLimits.producers),
      variants: z.array(variantIdSchema).max(limits.variants).optional(),
      git: gitStateSchema.nullish(),
      judge: modelIdSchema.nullable(),
      repeats: z.int().min(1).max(batchLimits.repeats),
      size: z.int().min(1).max(batchLimits.runs),
    })
    .optional(),
});

export type OpenRequest = z.infer<typeof requestSchema>;

export interface OpenedRecording {
  /** The newest version of a run that this server stores. */
  specVersion: number;
  projectId: string;
  batchId: string | null;
  rubric: Rubric | null;
}

/** What the command line asks before it runs anything. For a suite, it is saved and its batch opened. */
export async function openRecording(
  services: Services,
  actor: Actor,
  input: z.input<typeof requestSchema>,
  key: string | null,
): Promise<OpenedRecording> {
  requireRole(actor, "member", "record runs");
  const request = parseInput(requestSchema, input);
  const { id: projectId } = await findProject(services.database.prisma, request.project);
  const { rubric = null } = await resolveJudging(services, { rubric: request.rubric });
  if (!request.batch) return { specVersion, projectId, batchId: null, rubric };
  const { id, version, name, projectId: home } = await recordSuite(services, actor, request.batch.suite);
  const batch = {
    ...request.batch,
    suite: { id, version },
    name,
    projectId: (!request.project && home) || projectId,
  };
  return {
    specVersion,
    projectId: batch.projectId,
    batchId: (await openRecordedBatch(services, actor, batch, key)).id,
    rubric,
  };
}
