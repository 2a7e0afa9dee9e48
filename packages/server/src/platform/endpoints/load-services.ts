import { type Model, targetPrefix } from "@crosscheck/core/models/model";
import type { HttpService } from "@crosscheck/core/targets/named-targets";
import type { Transaction } from "@crosscheck/db/database";
import { unsendable } from "@crosscheck/providers/services/fill-request";
import { httpService } from "@crosscheck/providers/services/http-service";
import { serviceModel } from "@crosscheck/providers/services/service-model";
import type { Vault } from "../vault";
import { headersPurpose } from "./load-endpoints";

export interface ServiceSetting {
  name: string;
  http: HttpService;
  /** Its headers were sealed under a secret that this process does not have. */
  unreadable?: boolean;
}

export async function loadServices(db: Transaction, vault: Vault): Promise<ServiceSetting[]> {
  const rows = await db.service.findMany({ orderBy: { name: "asc" } });
  return Promise.all(
    rows.map(async ({ name, url, settings, sealedHeaders }) => {
      const headers = sealedHeaders && (await vault.open(sealedHeaders, headersPurpose("service", url)));
      const http = { ...JSON.parse(settings), url, headers: headers ? JSON.parse(headers) : undefined };
      return { name, http, unreadable: Boolean(sealedHeaders && !headers) };
    }),
  );
}

/** Sends no request. Throws an `InputError` for a service that could not be called. */
export function openService({ name, http, unreadable }: ServiceSetting): Model {
  const id = targetPrefix + name;
  const sealed = Object.entries(http.headers ?? {}).flatMap(([header, value]) =>
    header === "content-type" || header === "accept" ? [] : value,
  );
  if (!unreadable) return serviceModel(id, httpService(http, sealed), http);
  const problem =
    "has headers that cannot be decrypted here. Give every process the same CROSSCHECK_SECRET, or enter them again in Settings";
  return serviceModel(id, { takes: ["task", "messages"], send: () => Promise.reject(unsendable(problem)) });
}
