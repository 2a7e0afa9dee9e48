import { makePanel, mostJudges } from "@crosscheck/core/judge/panel";
import { rubricChoiceSchema } from "@crosscheck/core/judge/rubric";
import type { Judging } from "@crosscheck/core/run/run-spec";
import { z } from "zod";
import { modelIdSchema } from "../platform/model-id-schema";
import type { Services } from "../platform/services";
import { adoptRubric, requireRubric } from "./rubric-store";

/** The fields of a run's or a batch's request that say how it is judged. */
export const judgingSchema = z.object({
  judge: modelIdSchema
    .nullish()
    .describe("The model that scores the work. It may not have the producer's weights."),
  panel: z
    .array(modelIdSchema)
    .max(mostJudges, `A panel has at most ${mostJudges} judges.`)
    .nullish()
    .describe("Further judges, who vote beside `judge`."),
  rubric: rubricChoiceSchema
    .nullish()
    .describe("A rubric's `id` or `id@version`, or a whole rubric. By default, that of the task's type."),
});

export const plannerSchema = modelIdSchema
  .nullish()
  .describe("The model that proposes checks for the demands that the rules leave. By default, the judge.");

/** Call it outside any transaction: a rubric that comes whole is stored, to give it a version. */
export async function resolveJudging(
  services: Services,
  { judge, panel, rubric }: z.infer<typeof judgingSchema>,
): Promise<Judging> {
  const judges = makePanel([...(judge ? [judge] : []), ...(panel ?? [])]);
  if (!rubric) return judges;
  return {
    ...judges,
    rubric: await (typeof rubric === "string"
      ? requireRubric(services, rubric)
      : adoptRubric(services, rubric)),
  };
}
