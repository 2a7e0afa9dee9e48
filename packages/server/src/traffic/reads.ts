import { loadEndpoints } from "../platform/endpoints/load-endpoints";
import { inputProblem } from "../platform/refusal";
import type { Services } from "../platform/services";
import { getLiveReport } from "./live-report";

export const trafficReads = (services: Services) => ({
  /** What an application's client must know of each, and no more. */
  gatewayEndpoints: async () =>
    (await loadEndpoints(services.database.prisma, services)).map(({ endpoint: { name, kind } }) => ({
      name,
      kind,
    })),
  liveReport: (query: unknown) => getLiveReport(services, query).catch(inputProblem),
});
