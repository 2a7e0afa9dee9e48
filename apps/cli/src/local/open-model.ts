import type { OpenModel } from "@crosscheck/core/models/model";
import type { Providers } from "@crosscheck/providers/providers";

let providers: Promise<Providers> | undefined;

/** The adapters are loaded only once a model is wanted. */
export const openModel: OpenModel = async (id, signal, use) => {
  providers ??= Promise.all([
    import("@crosscheck/providers/providers"),
    import("@crosscheck/server/platform/environment"),
  ]).then(([{ createProviders }, { readModelEnvironment }]) =>
    createProviders(readModelEnvironment(process.env)),
  );
  return (await providers).open(id, signal, use);
};
