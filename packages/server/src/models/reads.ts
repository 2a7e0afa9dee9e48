import type { Actor } from "../platform/actor";
import type { Services } from "../platform/services";
import { listModels } from "./list-models";
import { listEndpoints } from "./manage-endpoints";
import { listServices } from "./manage-services";

export const modelReads = (services: Services, actor: Actor) => ({
  models: () => listModels(services),
  services: () => listServices(services, actor),
  endpoints: () => listEndpoints(services, actor),
});
