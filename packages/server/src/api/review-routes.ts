import { addComment } from "../reviews/comments";
import { decideItem } from "../reviews/decide";
import { decideGroup } from "../reviews/decide-group";
import { explain } from "../reviews/explain";
import { getItem } from "../reviews/get-item";
import { markRead } from "../reviews/inbox";
import { listQueue } from "../reviews/list-queue";
import { reopen } from "../reviews/reopen";
import { assign, keepTaken, openForReview, takeNext } from "../reviews/share-work";
import { watchReviews } from "../reviews/watch-reviews";
import { setBlindPercent } from "../runs/review/sampling";
import { testWebhook } from "../webhooks/deliver";
import { setWebhook } from "../webhooks/webhook";
import { eventStream } from "./responses";
import { internalRoute, notByKey, type Route } from "./route";

export const reviewRoutes: Route[] = [
  internalRoute("GET", "review", ({ services, actor, query }) => listQueue(services, actor, query)),
  internalRoute("GET", "review/updates", ({ services, actor }) =>
    eventStream((signal) => watchReviews(services, actor, signal)),
  ),
  internalRoute("POST", "review/next", ({ services, actor, body }) => takeNext(services, actor, body)),
  internalRoute("POST", "review/group", ({ services, actor, body }) => decideGroup(services, actor, body)),
  internalRoute("PUT", "review/sampling", ({ services, actor, body }) =>
    setBlindPercent(services, actor, body),
  ),
  internalRoute("GET", "items/:id", ({ services, actor, id }) => getItem(services, actor, id)),
  internalRoute("POST", "items/:id/decision", ({ services, actor, id, body }) =>
    decideItem(services, actor, id, body),
  ),
  internalRoute("DELETE", "items/:id/decision", ({ services, actor, id, body }) =>
    reopen(services, actor, id, body),
  ),
  internalRoute("POST", "items/:id/explanation", ({ services, actor, id, body }) =>
    explain(services, actor, id, body),
  ),
  internalRoute("PUT", "items/:id/assignee", ({ services, actor, id, body }) =>
    assign(services, actor, id, body),
  ),
  internalRoute("PUT", "items/:id/claim", ({ services, actor, id }) => keepTaken(services, actor, id)),
  internalRoute("POST", "items/:id/comments", ({ services, actor, id, body }) =>
    addComment(services, actor, id, body),
  ),
  internalRoute("POST", "runs/:id/item", ({ services, actor, id, body }) =>
    openForReview(services, actor, id, body),
  ),
  internalRoute("POST", "inbox/read", ({ services, actor, body }) => markRead(services, actor, body)),
  notByKey(
    "set the webhook",
    internalRoute("PUT", "webhook", ({ services, actor, body }) => setWebhook(services, actor, body)),
  ),
  internalRoute("POST", "webhook/test", ({ services, actor }) => testWebhook(services, actor)),
];
