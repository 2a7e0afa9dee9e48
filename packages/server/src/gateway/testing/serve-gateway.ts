import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { LocalServer } from "@crosscheck/providers/testing/local-server";
import type { Services } from "../../platform/services";
import { createGateway, type Gateway } from "../gateway";

/** A gateway on 127.0.0.1. Its `url` ends in /gateway. */
export async function serveGateway(
  services: Services,
  options?: Parameters<typeof createGateway>[1],
): Promise<LocalServer & { gateway: Gateway }> {
  const gateway = createGateway(services, options);
  const server = createServer(gateway.answer);
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    gateway,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/gateway`,
    async close() {
      await gateway.close(0);
      server.close().closeAllConnections();
    },
  };
}
