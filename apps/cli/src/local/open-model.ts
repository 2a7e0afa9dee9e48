import type { Model, OpenModel } from "@crosscheck/core/models/model";
import type { Endpoint } from "@crosscheck/providers/endpoint";
import type { Providers } from "@crosscheck/providers/providers";

let providers: Promise<Providers> | undefined;
let own: { endpoints: Endpoint[]; contextTokens?: number } = { endpoints: [] };
const services = new Map<string, Model>();

/** From now on its id, `target/NAME`, opens it. */
export function defineService(service: Model): void {
  services.set(service.info.id, service);
}

export function isDefined(id: string): boolean {
  return services.has(id);
}

/** Adds to what the environment sets up. The models that are opened from now on know them. */
export function defineEndpoints(endpoints: Endpoint[], contextTokens: number | undefined): void {
  own = { endpoints, contextTokens };
  providers = undefined;
}

/** The adapters are loaded only once a model is wanted. */
export const openModel: OpenModel = async (id, signal, use) => {
  const service = services.get(id);
  if (service) return service;
  providers ??= Promise.all([
    import("@crosscheck/providers/providers"),
    import("@crosscheck/server/platform/environment"),
  ]).then(([{ createProviders }, { readModelEnvironment }]) => {
    const { endpoints, contextTokens, ...rest } = readModelEnvironment(process.env);
    return createProviders({
      ...rest,
      endpoints: [...endpoints, ...own.endpoints],
      contextTokens: own.contextTokens ?? contextTokens,
    });
  });
  return (await providers).open(id, signal, use);
};
