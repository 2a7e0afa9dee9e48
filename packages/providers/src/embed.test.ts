import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { createProviders } from "./providers";

async function embed(id, reply, status = 200) {
  const posted = [];
  const server = createServer(async (request, response) => {
    if (request.method === "GET") return response.end('{"data": []}');
    posted.push({ url: request.url, body: JSON.parse(await text(request)) });
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(reply));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const endpoints = ["openai", "anthropic"].map((kind) => ({
    name: kind,
    kind,
    url: `${url}/v1`,
    apiKey: null,
  }));
  const { signal } = new AbortController();
  const model = await createProviders({ ollamaHost: url, endpoints }).open(id, signal, "embedding");
  const messages = ["a", "b"].map((content) => ({ role: "user", content }));
  const { value } = await model.chat({ messages, maxOutputTokens: 0 }, signal).next();
  return { ...value, posted };
}

it("embeds through Ollama", async () => {
  expect(await embed("ollama/e", { embeddings: [[1], [2]], prompt_eval_count: 4 })).toMatchObject({
    vectors: [[1], [2]],
    usage: { inputTokens: 4 },
    posted: [{ url: "/api/embed", body: { model: "e", input: ["a", "b"] } }],
  });
});

it("orders an OpenAI-compatible reply, and leaves missing usage unknown", async () => {
  expect(await embed("openai/e", { data: [{ embedding: [2], index: 1 }, { embedding: [1] }] })).toMatchObject(
    {
      vectors: [[1], [2]],
      usage: { inputTokens: null },
      posted: [{ url: "/v1/embeddings", body: { model: "e", input: ["a", "b"] } }],
    },
  );
});

it.each([
  ["openai/e", { data: [{ embedding: [1] }] }, 200, "did not give one embedding"],
  ["openai/e", { error: { message: "no such model" } }, 400, "no such model"],
  ["ollama/e", { error: "model not found" }, 404, "not found"],
  ["anthropic/e", {}, 200, "has no embeddings"],
])("explains a failure of %s: %j", async (id, reply, status, message) => {
  await expect(embed(id, reply, status)).rejects.toThrow(message);
});
