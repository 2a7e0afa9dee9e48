import { it } from "vitest";
import { killGateway } from "./gateway-ordeal";

it("has a row for each request through the gateway and each accepted span after kill -9, and lets a stream end at SIGTERM", () =>
  killGateway("postgres", 1));
