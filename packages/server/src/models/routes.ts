import { Hono } from "hono";
import { notByKey } from "../platform/authenticate";
import { type ApiEnv, call, callWithId, handle } from "../platform/handlers";
import { eventStream } from "../platform/responses";
import type { EndpointInput } from "./endpoint-input";
import { addEndpoint, editEndpoint, removeEndpoint } from "./manage-endpoints";
import { addService, editService, removeService } from "./manage-services";
import { cancelPrice, setPrice } from "./prices";
import { pullModel } from "./pull-model";
import { testEndpoint } from "./test-endpoint";

export const modelRoutes = new Hono<ApiEnv>()
  .post(
    "/internal/models/pull",
    handle((c, pull: Parameters<typeof pullModel>[2]) =>
      eventStream(c, (signal) => pullModel(c.var.services, c.var.actor, pull, signal)),
    ),
  )
  .post("/internal/endpoints", notByKey("add endpoints"), call(addEndpoint))
  .put("/internal/endpoints/:id", notByKey("change endpoints"), callWithId(editEndpoint))
  .delete("/internal/endpoints/:id", callWithId(removeEndpoint))
  .post("/internal/endpoints/:id/test", callWithId(testEndpoint))
  .post(
    "/internal/endpoint-test",
    handle((c, endpoint: EndpointInput) => testEndpoint(c.var.services, c.var.actor, null, endpoint)),
  )
  .post("/internal/services", notByKey("add services"), call(addService))
  .put("/internal/services/:id", notByKey("change services"), callWithId(editService))
  .delete("/internal/services/:id", callWithId(removeService))
  .put("/internal/prices", call(setPrice))
  .delete("/internal/prices/:id", callWithId(cancelPrice));
