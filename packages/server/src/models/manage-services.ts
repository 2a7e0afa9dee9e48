import { targetPrefix } from "@crosscheck/core/models/model";
import type { HttpService } from "@crosscheck/core/targets/named-targets";
import type { Transaction } from "@crosscheck/db/database";
import { type Actor, requireRole } from "../platform/actor";
import { headersPurpose } from "../platform/endpoints/load-endpoints";
import { loadServices, type ServiceSetting } from "../platform/endpoints/load-services";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { logAction } from "../team/audit-log";
import { endPrices } from "./manage-endpoints";
import { readServiceInput, type ServiceInput } from "./service-input";

/** What a page may know. */
export interface ServiceSummary extends Omit<HttpService, "headers"> {
  name: string;
  headers: "none" | "set" | "unreadable";
}

const mostServices = 100;

export async function listServices({ database, vault }: Services, actor: Actor): Promise<ServiceSummary[]> {
  requireRole(actor, "admin", "see services");
  return (await loadServices(database.prisma, vault)).map(({ name, http, unreadable }) => ({
    ...http,
    name,
    headers: unreadable ? "unreadable" : http.headers ? "set" : "none",
  }));
}

export function findService(settings: ServiceSetting[], name: string): ServiceSetting {
  const found = settings.find((setting) => setting.name === name);
  if (!found) throw new Refusal(404, "There is no such service. Someone may have removed it.");
  return found;
}

async function change(
  { database, vault, endpoints }: Services,
  work: (tx: Transaction, settings: ServiceSetting[]) => Promise<unknown>,
): Promise<void> {
  await database.prisma.$transaction(async (tx) => {
    await tx.$executeRaw`LOCK TABLE service IN EXCLUSIVE MODE`;
    await work(tx, await loadServices(tx, vault));
  });
  await endpoints.changed();
}

async function store(tx: Transaction, { vault }: Services, { name, http }: ServiceSetting): Promise<string> {
  const { url, headers, ...settings } = http;
  const sealedHeaders = headers
    ? await vault.seal(JSON.stringify(headers), headersPurpose("service", url))
    : null;
  const row = { url, sealedHeaders, settings: JSON.stringify(settings) };
  await tx.service.upsert({ where: { name }, create: { name, ...row }, update: row });
  return describe({ name, http });
}

/** Without the query, which may hold a key. */
function describe({ name, http }: ServiceSetting): string {
  return `${name}: ${http.url.split("?")[0]}`;
}

export async function addService(services: Services, actor: Actor, input: ServiceInput): Promise<void> {
  requireRole(actor, "admin", "add services");
  const setting = readServiceInput(input, null);
  await change(services, async (tx, settings) => {
    if (settings.some(({ name }) => name === setting.name))
      throw new Refusal(409, `A service named ${setting.name} exists already. Choose another name.`);
    if (settings.length >= mostServices)
      throw new Refusal(409, `There can be at most ${mostServices} services. Remove one first.`);
    await logAction(tx, actor, "Added a service", await store(tx, services, setting));
  });
}

export async function editService(
  services: Services,
  actor: Actor,
  name: string,
  input: ServiceInput,
): Promise<void> {
  requireRole(actor, "admin", "change services");
  await change(services, async (tx, settings) => {
    const setting = readServiceInput(input, findService(settings, name));
    await logAction(tx, actor, "Changed a service", await store(tx, services, setting));
  });
}

export async function removeService(services: Services, actor: Actor, name: string): Promise<void> {
  requireRole(actor, "admin", "remove services");
  await change(services, async (tx, settings) => {
    const detail = describe(findService(settings, name));
    await tx.service.delete({ where: { name } });
    await endPrices(tx, actor, { equals: targetPrefix + name });
    await logAction(tx, actor, "Removed a service", detail);
  });
}
