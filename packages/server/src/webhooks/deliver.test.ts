import { once } from "node:events";
import { createServer } from "node:http";
import { expect, it, onTestFinished, vi } from "vitest";
import { sendRequest } from "./deliver";

it("goes through HTTPS_PROXY, except to the private network", async () => {
  const tunnels: string[] = [];
  const proxy = createServer((_request, response) => response.writeHead(204).end())
    .on("connect", ({ url }, socket) => {
      tunnels.push(url);
      socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    })
    .listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => {
    vi.unstubAllEnvs();
    proxy.close();
  });
  const address = `http://127.0.0.1:${proxy.address().port}`;
  for (const name of ["https_proxy", "http_proxy", "no_proxy", "NO_PROXY"]) vi.stubEnv(name, undefined);
  for (const name of ["HTTPS_PROXY", "HTTP_PROXY"]) vi.stubEnv(name, address);
  const request = { headers: {}, body: "{}", signal: new AbortController().signal };

  await expect(sendRequest("https://hooks.invalid/a", request)).rejects.toThrow();
  expect(await sendRequest(address, request)).toBe(204);
  expect(tunnels).toEqual(["hooks.invalid:443"]);
});
