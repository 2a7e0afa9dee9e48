import { once } from "node:events";
import { handle } from "@crosscheck/server/platform/handlers";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { expect, it, onTestFinished } from "vitest";

it("reads a body of unknown length through Node's adapter, up to the limit", async () => {
  const app = new Hono()
    .post(
      "/",
      handle((_, body) => body),
    )
    .onError((error, c) => c.json(error.message, error.status));
  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const post = async (text) => {
    const init = { method: "POST", body: new Blob([text]).stream(), duplex: "half" };
    return (await fetch(`http://127.0.0.1:${server.address().port}/`, init)).json();
  };
  expect(await post('{"a":1}')).toEqual({ a: 1 });
  expect(await post("")).toEqual({});
  expect(await post(" ".repeat(2 ** 20 + 1))).toBe("The request is larger than the limit of 1 MB.");
});
