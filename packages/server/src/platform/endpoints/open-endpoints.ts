import { type Model, targetPrefix } from "@crosscheck/core/models/model";
import type { Database } from "@crosscheck/db/database";
import type { Endpoint } from "@crosscheck/providers/endpoint";
import { keyOf, parseOllamaHost } from "@crosscheck/providers/ollama/ollama-host";
import { createProviders, type Providers } from "@crosscheck/providers/providers";
import type { Notices } from "../notices";
import { type CallLimits, createCallLimits } from "./call-limits";
import { type EndpointSetting, type EndpointSources, loadEndpoints } from "./load-endpoints";
import { loadServices, openService, type ServiceSetting } from "./load-services";

/** The endpoints as they are now, whichever process changed them. */
export interface Endpoints {
  providers: Providers;
  find(name: string): Promise<Endpoint | undefined>;
  admit: CallLimits["admit"];
  services(): Promise<Model[]>;
  /** To be called once a change has been committed. */
  changed(): Promise<void>;
  close(): Promise<void>;
}

interface Settings {
  endpoints: EndpointSetting[];
  services: ServiceSetting[];
}

/** How long a lost notice can leave a process behind. */
const keepMs = 10_000;

export async function openEndpoints(
  database: Database,
  notices: Notices,
  sources: EndpointSources,
): Promise<Endpoints> {
  const load = async (): Promise<Settings> => ({
    endpoints: await loadEndpoints(database.prisma, sources),
    services: await loadServices(database.prisma, sources.vault),
  });
  let settings = Promise.resolve(await load());
  let freshUntil = Date.now() + keepMs;

  function current(): Promise<Settings> {
    // The embedded database has no other writer, and a read could wait on the caller's own transaction.
    if (database.mode === "postgres" && Date.now() >= freshUntil) {
      freshUntil = Date.now() + keepMs;
      const last = settings;
      // While the database is away, runs go on with the endpoints as they were.
      settings = load().catch(() => {
        freshUntil = 0;
        return last;
      });
    }
    return settings;
  }

  const unsubscribe = notices.subscribe(({ type }) => {
    if (type === "endpoints" || type === "reconnected") freshUntil = 0;
  });
  const ollamaKey = keyOf(parseOllamaHost(sources.environment.ollamaHost));
  const limits = createCallLimits(database, async (name) => {
    const { endpoints, services } = await current();
    const service = services.find((setting) => targetPrefix + setting.name === name);
    return (service?.http ?? endpoints.find(({ endpoint }) => endpoint.name === name))?.concurrency ?? null;
  });
  const services = async (): Promise<Model[]> => (await current()).services.map(openService);
  return {
    services,
    providers: createProviders({
      ...sources.environment,
      // The first is `ollama`, which is made from OLLAMA_HOST with its credentials.
      endpoints: async () => (await current()).endpoints.slice(1).map(({ endpoint }) => endpoint),
      services,
      admit: limits.admit,
    }),
    async find(name) {
      const found = (await current()).endpoints.find(({ endpoint }) => endpoint.name === name)?.endpoint;
      return found && name === "ollama" ? { ...found, apiKey: ollamaKey } : found;
    },
    admit: limits.admit,
    async changed() {
      if (database.mode === "embedded") settings = Promise.resolve(await load());
      notices.publish({ type: "endpoints" });
    },
    async close() {
      unsubscribe();
      await limits.close();
    },
  };
}
