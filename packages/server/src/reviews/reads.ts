import type { Actor } from "../platform/actor";
import { inputProblem, notFound } from "../platform/refusal";
import type { Services } from "../platform/services";
import { getItem } from "./get-item";
import { getCounts, listInbox } from "./inbox";
import { getInsights } from "./insights";
import { listQueue } from "./list-queue";

export const reviewReads = (services: Services, actor: Actor) => ({
  queue: (query: unknown) => listQueue(services, actor, query).catch(inputProblem),
  item: (id: string) => getItem(services, actor, id).catch(notFound),
  insights: (days: number, projectId?: string) => getInsights(services, days, projectId ?? null),
  inbox: (cursor?: string) => listInbox(services, actor, cursor),
  counts: () => getCounts(services, actor),
});
