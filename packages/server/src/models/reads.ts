import type { Actor } from "../platform/actor";
import type { Services } from "../platform/services";
import { listModels } from "./list-models";
import { listEndpoints } from "./manage-endpoints";

export const modelReads = (services: Services, actor: Actor) => ({
  models: () => listModels(services),
  endpoints: () => listEndpoints(services, actor),
});
