import { notFound } from "../platform/refusal";
import type { Services } from "../platform/services";
import { getAudit, recentAudits, standingAudits } from "./get-audit";
import { getJudgeFigures } from "./judge-figures";

export const judgeReads = (services: Services) => ({
  judgeAudits: async () => ({
    standing: await standingAudits(services),
    recent: await recentAudits(services),
  }),
  judgeAudit: (id: string) => getAudit(services, id).catch(notFound),
  judgeFigures: (days: number, projectId?: string) => getJudgeFigures(services, days, projectId),
});
