import type { Rubric } from "@crosscheck/core/judge/rubric";
import type { Services } from "../platform/services";
import { listRubrics } from "../rubrics/rubrics";
import { type AuditHead, standingAudits } from "./get-audit";

/** What every picker of a judge needs besides the models. */
export interface JudgingChoices {
  audits: AuditHead[];
  rubrics: (Pick<Rubric, "id" | "version"> & { shipped: boolean })[];
}

export async function getJudgingChoices(services: Services): Promise<JudgingChoices> {
  const [audits, entries] = await Promise.all([standingAudits(services), listRubrics(services)]);
  return {
    audits,
    rubrics: entries.map(({ rubric: { id, version }, stored }) => ({ id, version, shipped: !stored })),
  };
}
