import type { Actor } from "../platform/actor";
import type { Services } from "../platform/services";
import { listModels, type ModelList } from "./list-models";
import { type EndpointSummary, listEndpoints } from "./manage-endpoints";

export interface ModelReads {
  models(): Promise<ModelList>;
  /** For admins. */
  endpoints(): Promise<EndpointSummary[]>;
}

export function modelReads(services: Services, actor: Actor): ModelReads {
  return { models: () => listModels(services), endpoints: () => listEndpoints(services, actor) };
}
