import type { Actor } from "../platform/actor";
import { notFound } from "../platform/read-failures";
import type { Services } from "../platform/services";
import { getRubric, listRubrics, type RubricDetail, type RubricEntry } from "../rubrics/rubrics";
import { type Audit, type AuditHead, getAudit, recentAudits, standingAudits } from "./get-audit";
import { getJudgeFigures, type JudgeFigures } from "./judge-figures";

export interface JudgeReads {
  judgeAudits(): Promise<{ standing: AuditHead[]; recent: AuditHead[] }>;
  judgeAudit(id: string): Promise<Audit | null>;
  judgeFigures(days: number, projectId?: string): Promise<JudgeFigures>;
  rubrics(): Promise<RubricEntry[]>;
  /** By `id` or `id@version`. */
  rubric(name: string): Promise<RubricDetail | null>;
}

export function judgeReads(services: Services, _actor: Actor): JudgeReads {
  return {
    judgeAudits: async () => ({
      standing: await standingAudits(services),
      recent: await recentAudits(services),
    }),
    judgeAudit: (id) => getAudit(services, id).catch(notFound),
    judgeFigures: (days, projectId) => getJudgeFigures(services, days, projectId),
    rubrics: () => listRubrics(services),
    rubric: (name) => getRubric(services, name).catch(notFound),
  };
}
