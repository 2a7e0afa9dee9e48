import { Hono } from "hono";
import { type ApiEnv, call, callWithId } from "../platform/handlers";
import { body, describe, query } from "../platform/open-api";
import { eventStream } from "../platform/responses";
import { reviewSchema } from "../runs/review/review";
import { explain, reopen } from "./amend-decision";
import { addComment } from "./comments";
import { decideItem, decideRun, decisionSchema } from "./decide";
import { decideGroup } from "./decide-group";
import { getItem } from "./get-item";
import { markRead } from "./inbox";
import { listQueue, queueQuerySchema } from "./list-queue";
import { assign, keepTaken, openForReview, takeNext } from "./share-work";
import { watchReviews } from "./watch-reviews";

export const reviewRoutes = new Hono<ApiEnv>()
  .post(
    "/v1/runs/:id/reviews",
    describe(
      "Decide whether the work is good or bad. 409 when the attempt is decided or has no verdict, 422 for sending back a run with no producer",
      reviewSchema,
      { status: 201 },
    ),
    body(decisionSchema),
    async (c) =>
      c.json(await decideRun(c.var.services, c.var.actor, c.req.param("id"), c.req.valid("json")), 201),
  )
  .get("/internal/review", query(queueQuerySchema), async (c) =>
    c.json(await listQueue(c.var.services, c.var.actor, c.req.valid("query"))),
  )
  .get("/internal/review/updates", (c) =>
    eventStream(c, (signal) => watchReviews(c.var.services, c.var.actor, signal)),
  )
  .post("/internal/review/next", call(takeNext))
  .post("/internal/review/group", call(decideGroup))
  .get("/internal/items/:id", callWithId(getItem))
  .post("/internal/items/:id/decision", callWithId(decideItem))
  .delete("/internal/items/:id/decision", callWithId(reopen))
  .post("/internal/items/:id/explanation", callWithId(explain))
  .put("/internal/items/:id/assignee", callWithId(assign))
  .put("/internal/items/:id/claim", callWithId(keepTaken))
  .post("/internal/items/:id/comments", callWithId(addComment))
  .post("/internal/runs/:id/item", callWithId(openForReview))
  .post("/internal/inbox/read", call(markRead));
