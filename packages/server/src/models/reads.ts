import type { Actor } from "../platform/actor";
import type { Services } from "../platform/services";
import { listModels } from "./list-models";
import { listEndpoints } from "./manage-endpoints";
import { listServices } from "./manage-services";

export const modelReads = (services: Services, actor: Actor) => ({
  models: () => listModels(services),
  services: () => listServices(services, actor),
  /** What may read a case's variables, besides its own suite. */
  variableReaders: async () => ({
    readElsewhere: (await services.endpoints.services()).flatMap(({ info }) => info.takes ?? []),
    ownVerifiers: services.ownVerifiers.map(({ title }) => title),
  }),
  endpoints: () => listEndpoints(services, actor),
});
