import { it } from "vitest";
import { modes } from "../bench/rig/site";
import { killGateway } from "./gateway-ordeal";

it.each(modes)("has a row for each request through the gateway after 10 kills, on %s", (mode) =>
  killGateway(mode, 10),
);
