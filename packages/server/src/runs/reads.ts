import { listVerifiers } from "@crosscheck/core/preview/preview-plan";
import { causeOf } from "@crosscheck/core/run/result";
import { validate as isUuid } from "uuid";
import type { Actor } from "../platform/actor";
import { inputProblem, notFound } from "../platform/refusal";
import type { Services } from "../platform/services";
import { getRunDetail } from "./get-run";
import { listRuns } from "./list-runs";
import { getOverview } from "./overview";
import { getPassRates } from "./pass-rates";
import { getRunSpending } from "./resume-run";
import { blindPercent } from "./review/sampling";
import { findWithheld } from "./review/withhold";

export const runReads = (services: Services, actor: Actor) => ({
  overview: (days: number, projectId?: string, tag?: string) =>
    getOverview(services, days, projectId, tag, actor).catch(inputProblem),
  passRates: (query: unknown) => getPassRates(services, query, actor).catch(inputProblem),
  runs: (query: unknown) => listRuns(services, query, actor).catch(inputProblem),
  run: (id: string, attempt?: number) => getRunDetail(services, id, attempt).catch(notFound),
  /** Whether the run awaits a blind review, and is someone else's. */
  isWithheld: async (id: string) =>
    isUuid(id) && (await findWithheld(services.database.prisma, actor, [id])).size > 0,
  runSpending: (id: string) => getRunSpending(services, id).catch(notFound),
  blindPercent: () => blindPercent(services.database.prisma),
  failureLabels: () =>
    Object.fromEntries(services.verifiers.map(({ id, title, failure = title }) => [causeOf(id), failure])),
  verifiers: () => listVerifiers(services.verifiers),
});
