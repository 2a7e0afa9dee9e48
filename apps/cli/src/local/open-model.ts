import type { Model, OpenModel } from "@crosscheck/core/models/model";
import type { Providers } from "@crosscheck/providers/providers";

let providers: Promise<Providers> | undefined;
const services = new Map<string, Model>();

/** From now on its id, `target/NAME`, opens it. */
export function defineService(service: Model): void {
  services.set(service.info.id, service);
}

/** The adapters are loaded only once a model is wanted. */
export const openModel: OpenModel = async (id, signal, use) => {
  const service = services.get(id);
  if (service) return service;
  providers ??= Promise.all([
    import("@crosscheck/providers/providers"),
    import("@crosscheck/server/platform/environment"),
  ]).then(([{ createProviders }, { readModelEnvironment }]) =>
    createProviders(readModelEnvironment(process.env)),
  );
  return (await providers).open(id, signal, use);
};
