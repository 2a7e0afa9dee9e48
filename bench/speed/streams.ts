import { once } from "node:events";
import { Agent, type IncomingMessage, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { type LocalServer, startLocalServer } from "@crosscheck/providers/testing/local-server";
import { providerReply } from "@crosscheck/server/gateway/testing/provider-replies";

/** An OpenAI-compatible address, ending in /v1. */
export interface Route {
  url: string;
  apiKey: string;
}

export interface StreamingProvider extends LocalServer {
  /** How many pieces each answer has, 100 ms apart. */
  pieces: number;
}

/** It sends its first chunk at once. One answer in ten is an item short. */
export async function startStreamingProvider(): Promise<StreamingProvider> {
  let answers = 0;
  const server = await startLocalServer(async (_, bytes, response) => {
    const list = `1. Open early\n2. Greet people${++answers % 10 ? "\n3. Keep it tidy" : ""}`;
    const { type, frames } = providerReply(
      "/v1/chat/completions",
      JSON.parse(`${bytes}`),
      list,
      `id-${answers}`,
    );
    const [first = "", piece = ""] = frames;
    response.writeHead(200, { "content-type": type }).write(first + piece + frames[2]);
    for (let sent = 0; sent < provider.pieces && !response.destroyed; sent++) {
      await sleep(100);
      response.write(piece.replace("1. ", ` and ${sent}`));
    }
    response.end(frames.slice(3).join(""));
  });
  const provider = { ...server, url: `${server.url}/v1`, pieces: 5 };
  return provider;
}

const agent = new Agent({ keepAlive: true, timeout: 4000 });

/** Reads one stream to its end, and gives the milliseconds to its body's first byte. */
export async function readStream({ url, apiKey }: Route, shop: number): Promise<number> {
  const messages = [
    { role: "system", content: "You advise the owners of small shops. Use no emoji." },
    { role: "user", content: `List 3 tips for shop S${shop}.` },
  ];
  const headers = { authorization: `Bearer ${apiKey}`, "content-type": "application/json" };
  const body = JSON.stringify({ model: "m", messages, max_tokens: 2000, stream: true });
  const began = performance.now();
  const sent = request(`${url}/chat/completions`, { method: "POST", headers, agent }).end(body);
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  let [first, last] = [0, ""];
  for await (const chunk of response) {
    first ||= performance.now() - began;
    last = `${last}${chunk}`.slice(-500);
  }
  if (!last.includes("[DONE]")) throw new Error(`${url} answered ${response.statusCode}: ${last}`);
  return first;
}

/** Sends on a schedule, whether or not earlier requests have been answered. */
export async function atRate(route: Route, perSecond: number, seconds: number): Promise<number[]> {
  const began = performance.now();
  return Promise.all(
    Array.from({ length: perSecond * seconds }, async (_, index) => {
      await sleep(Math.max(0, began + (1000 * index) / perSecond - performance.now()));
      return readStream(route, index);
    }),
  );
}
