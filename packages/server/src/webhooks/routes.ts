import { Hono } from "hono";
import { notByKey } from "../platform/authenticate";
import { type ApiEnv, call } from "../platform/handlers";
import { testWebhook } from "./deliver";
import { setWebhook, setWebhookEvents } from "./webhook";

export const webhookRoutes = new Hono<ApiEnv>()
  .put("/internal/webhook", notByKey("set the webhook"), call(setWebhook))
  .put("/internal/webhook/events", call(setWebhookEvents))
  .post("/internal/webhook/test", call(testWebhook));
