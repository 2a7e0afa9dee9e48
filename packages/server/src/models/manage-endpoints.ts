import { targetPrefix } from "@crosscheck/core/models/model";
import type { Transaction } from "@crosscheck/db/database";
import type { Endpoint } from "@crosscheck/providers/endpoint";
import { type Actor, requireRole } from "../platform/actor";
import {
  type EndpointSetting,
  headersPurpose,
  keyPurpose,
  loadEndpoints,
} from "../platform/endpoints/load-endpoints";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { logAction } from "../team/audit-log";
import { type EndpointInput, readEndpointInput } from "./endpoint-input";

type Secret = "none" | "set" | "unreadable";

/** What a page may know. */
export interface EndpointSummary extends Required<Omit<Endpoint, "apiKey" | "headers" | "problem">> {
  key: Secret;
  headers: Secret;
  concurrency: number | null;
}

const mostEndpoints = 100;

export async function listEndpoints(services: Services, actor: Actor): Promise<EndpointSummary[]> {
  requireRole(actor, "admin", "see endpoints");
  return (await loadEndpoints(services.database.prisma, services)).map(
    ({ endpoint, concurrency, unreadable }) => {
      const { name, kind, url, source, tools = true, vendor = null, apiKey } = endpoint;
      const key = unreadable?.key ? "unreadable" : apiKey ? "set" : "none";
      const headers = unreadable?.headers ? "unreadable" : endpoint.headers ? "set" : "none";
      return { name, kind, url, source, tools, vendor, key, headers, concurrency };
    },
  );
}

export function findEndpoint(settings: EndpointSetting[], name: string): EndpointSetting {
  const found = settings.find(({ endpoint }) => endpoint.name === name);
  if (!found) throw new Refusal(404, "There is no such endpoint. Someone may have removed it.");
  return found;
}

/** One change at a time, each seeing the last, after which every process is told. */
async function change(
  services: Services,
  work: (tx: Transaction, settings: EndpointSetting[]) => Promise<void>,
): Promise<void> {
  await services.database.prisma.$transaction(async (tx) => {
    await tx.$executeRaw`LOCK TABLE endpoint IN EXCLUSIVE MODE`;
    await work(tx, await loadEndpoints(tx, services));
  });
  await services.endpoints.changed();
}

async function store(
  tx: Transaction,
  { vault }: Services,
  { endpoint, concurrency }: EndpointSetting,
): Promise<void> {
  const { name, kind, tools, vendor, apiKey, headers } = endpoint;
  const url = endpoint.source === "settings" ? endpoint.url : null;
  const sealedKey = url && apiKey && (await vault.seal(apiKey, keyPurpose(kind, url)));
  const sealedHeaders =
    url && headers ? await vault.seal(JSON.stringify(headers), headersPurpose(kind, url)) : null;
  const row = { kind, url, sealedKey, sealedHeaders, concurrency, tools, vendor };
  await tx.endpoint.upsert({ where: { name }, create: { name, ...row }, update: row });
}

function describe({ endpoint, concurrency }: EndpointSetting, before?: Endpoint): string {
  const { name, url, apiKey, headers, tools, vendor } = endpoint;
  const notes = [
    url,
    apiKey !== (before?.apiKey ?? null) && (apiKey ? "new key" : "key removed"),
    JSON.stringify(headers) !== JSON.stringify(before?.headers) &&
      (headers ? "new headers" : "headers removed"),
    concurrency ? `at most ${concurrency} at once` : "no limit",
    !tools && "no tools",
    vendor && `priced as ${vendor}`,
  ];
  return `${name}: ${notes.filter(Boolean).join(", ")}`;
}

export async function addEndpoint(services: Services, actor: Actor, input: EndpointInput): Promise<void> {
  requireRole(actor, "admin", "add endpoints");
  const setting = readEndpointInput(input, null);
  await change(services, async (tx, settings) => {
    const { name } = setting.endpoint;
    if (settings.some(({ endpoint }) => endpoint.name === name))
      throw new Refusal(409, `An endpoint named ${name} exists already. Choose another name.`);
    if (`${name}/` === targetPrefix)
      throw new Refusal(409, `${targetPrefix} names services. Choose another name.`);
    if (settings.length >= mostEndpoints)
      throw new Refusal(409, `There can be at most ${mostEndpoints} endpoints. Remove one first.`);
    await store(tx, services, setting);
    await logAction(tx, actor, "Added an endpoint", describe(setting));
  });
}

export async function editEndpoint(
  services: Services,
  actor: Actor,
  name: string,
  input: EndpointInput,
): Promise<void> {
  requireRole(actor, "admin", "change endpoints");
  await change(services, async (tx, settings) => {
    const saved = findEndpoint(settings, name);
    const setting = readEndpointInput(input, saved);
    await store(tx, services, setting);
    await logAction(tx, actor, "Changed an endpoint", describe(setting, saved.endpoint));
  });
}

export async function removeEndpoint(services: Services, actor: Actor, name: string): Promise<void> {
  requireRole(actor, "admin", "remove endpoints");
  await change(services, async (tx, settings) => {
    const { source, url } = findEndpoint(settings, name).endpoint;
    if (source === "environment")
      throw new Refusal(409, `${name} comes from the environment, and can only be changed there.`);
    await tx.endpoint.delete({ where: { name } });
    const priced = await endPrices(tx, actor, { startsWith: `${name}/` });
    await logAction(tx, actor, "Removed an endpoint", `${name}: ${url}${priced ? ", and its prices" : ""}`);
  });
}

/** Ends its models' own prices, scheduled ones too, so that a later endpoint of the name inherits none. */
export async function endPrices(
  tx: Transaction,
  actor: Actor,
  models: { startsWith?: string; equals?: string },
): Promise<boolean> {
  const prices = await tx.price.findMany({
    where: { model: models, price: { not: null } },
  });
  const now = Date.now();
  const ends = new Map<string, { model: string; from: Date; setById: string }>();
  for (const { model, from } of prices) {
    const at = Math.max(from.getTime(), now);
    ends.set(`${at} ${model}`, { model, from: new Date(at), setById: actor.id });
  }
  await tx.price.createMany({ data: [...ends.values()] });
  return ends.size > 0;
}
