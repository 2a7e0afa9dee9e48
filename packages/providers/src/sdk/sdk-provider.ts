import type { ModelInfo } from "@crosscheck/core/models/model";
import { ModelError } from "@crosscheck/core/models/model-error";
import { modelLineage } from "@crosscheck/core/models/model-lineage";
import { excerpt } from "@crosscheck/core/text/format";
import { openAiEmbedder } from "../embed";
import type { Endpoint } from "../endpoint";
import { isLocalUrl } from "../is-local-url";
import type { Provider } from "../provider";
import { settingsRefusal } from "../refuse-settings";
import { requestScope } from "../request-scope";
import { sharedLookup } from "../shared-lookup";
import { chat } from "./chat";
import type { Dialect, Target } from "./dialect";
import { type Explanation, explainFailure } from "./explain-failure";
import { type ListedModel, listedModel } from "./listed-model";
import { type Listing, loadListing } from "./load-listing";

/** Hosts that list all that they serve. A gateway or an Azure deployment answers to further names. */
const listsAll = ["openai", "anthropic", "openrouter", "google", "groq"];
const namesShown = 8;

function exactModel(name: string, { models }: Listing): ListedModel | undefined {
  const lower = name.toLowerCase();
  return models.find((model) => [model.name, ...model.aliases].some((one) => one.toLowerCase() === lower));
}

/** Throws only where the list is known to be complete. */
export function findModel(endpoint: string, name: string, listing: Listing): ListedModel {
  const { host, software, models } = listing;
  const exact = exactModel(name, listing);
  if (exact) return exact;
  if (software === null) {
    // An alias without the date, or a variant such as OpenRouter's `:nitro`.
    const { base } = modelLineage(name.replace(/:\w+$|-0$/, ""));
    const akin = models.find((model) => modelLineage(model.name).base === base);
    if (akin) return { ...akin, name };
  }
  // llama.cpp would answer any name with its one model, and a judge could then grade itself.
  if (models.length === 0 || (software === null && !listsAll.includes(host ?? "")))
    return { ...listedModel({ id: name }), name };

  const nearest = models
    .filter((model) => model.chats)
    .map((model) => ({
      id: `${endpoint}/${model.name}`,
      shared: sharedPairs(name.toLowerCase(), model.name.toLowerCase()),
    }))
    .sort((a, b) => b.shared - a.shared);
  const shown = nearest.slice(0, namesShown).map(({ id }) => id);
  const more = nearest.length > namesShown ? ` and ${nearest.length - namesShown} more` : "";
  throw new ModelError(
    "unknown-model",
    `${endpoint} has no model named "${excerpt(name, 100)}". It has ${shown.join(", ") || "none that can chat"}${more}.`,
    { retryable: false },
  );
}

/** How alike two names are, by the pairs of letters that they share. */
function sharedPairs(one: string, other: string): number {
  const shared = [...other].filter((_, at) => one.includes(other.slice(at, at + 2))).length;
  return shared / (one.length + other.length);
}

const healthTimeoutMs = 5_000;
/** For lists that do not say. A model that is missed here still has its thinking kept apart. */
const thinkers =
  /(?:^|\/)(?:o\d|codex|gpt-[5-9]|gemini-(?:2\.5|[3-9]))|gpt-oss|deepseek-(?:r|v[4-9])|qwen3(?!.*(?:instruct|coder))|qwq|reason|thinking/i;

const toError = ({ kind, message, ...options }: Explanation): ModelError =>
  new ModelError(kind, message, options);

export function createSdkProvider(endpoint: Endpoint, dialect: Dialect): Provider {
  const local = isLocalUrl(endpoint.url);
  // A local server's models come and go. A hosted list is long and counts against rate limits.
  const listings = sharedLookup(() => loadListing(endpoint, dialect), local ? 2_000 : 60_000);
  /** By model, the request fields that the server has refused. */
  const refusals = new Map<string, string[]>();
  let latest: Listing | undefined;

  async function listing(signal: AbortSignal): Promise<Listing> {
    const found = await listings.get("", signal);
    if (found.problem?.kind === "unreachable") listings.clear();
    latest = found;
    return found;
  }

  function infoOf(model: ListedModel, name: string, { host }: Listing): ModelInfo {
    const { weights, architecture, parameters, contextTokens } = model;
    return {
      id: `${endpoint.name}/${name}`,
      weights,
      architecture,
      parameters,
      tools:
        endpoint.tools !== false && model.tools !== false && !refusals.get(model.name)?.includes("tools"),
      thinking: model.thinking ?? thinkers.test(name),
      contextTokens,
      vendor: endpoint.vendor ?? host,
      local: local && !model.remote && !endpoint.vendor,
    };
  }

  return {
    async open(name, signal, use) {
      const earlier = latest;
      let found = await listing(signal);
      // A model that was loaded a moment ago is not in the list that was kept.
      if (local && found === earlier && found.software && !exactModel(name, found)) {
        listings.clear();
        found = await listing(signal);
      }
      // Any other failure leaves the model to be tried: a key may be allowed to chat and not to list.
      if (found.problem?.kind === "unreachable") throw toError(found.problem);
      if (use === "embedding")
        return openAiEmbedder(endpoint, dialect, name, infoOf(listedModel({ id: name }), name, found));
      const model = findModel(endpoint.name, name, found);
      const info = infoOf(model, name, found);
      const refused = (): string[] => refusals.get(model.name) ?? [];
      const onRefused = (field: string): void =>
        void refusals.set(model.name, [...new Set([...refused(), field])]);
      const target = (): Target => ({
        name: model.name,
        info,
        host: found.host,
        software: found.software,
        maxOutputTokens: model.maxOutputTokens,
        schemas: model.schemas !== false,
        refused: new Set([...refused(), ...(model.alwaysThinks ? ["thinking"] : [])]),
      });
      return {
        info,
        refuses: (settings) => settingsRefusal(info.id, settings, dialect.lacks(target(), settings)),
        chat: (request, callSignal) =>
          chat({ endpoint, dialect, target: target(), onRefused }, request, callSignal),
      };
    },
    async list(signal) {
      const found = await listing(signal);
      if (found.problem) throw toError(found.problem);
      const chatting = new Map(found.models.filter(({ chats }) => chats).map((model) => [model.name, model]));
      return [...chatting.values()]
        .map((model) => ({ ...infoOf(model, model.name, found), sizeBytes: model.sizeBytes }))
        .sort((a, b) => (a.id < b.id ? -1 : 1));
    },
    async health(signal) {
      const scope = requestScope(signal.aborted ? null : signal, healthTimeoutMs);
      const { version, problem } = await listing(scope.signal)
        .catch((error: unknown) => ({ version: null, problem: explainFailure(error, endpoint) }))
        .finally(scope.end);
      const about = { provider: endpoint.name, url: endpoint.url, version };
      return { ...about, reachable: problem === null, problem: problem?.message ?? null };
    },
  };
}
