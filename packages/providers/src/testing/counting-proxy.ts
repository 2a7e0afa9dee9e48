import { request as forward } from "node:http";
import { type LocalServer, startLocalServer } from "./local-server";

export interface CountedCall {
  model: string;
  /** Null when Ollama gave no count. */
  inputTokens: number | null;
  outputTokens: number | null;
}

export interface CountingProxy extends LocalServer {
  calls: CountedCall[];
  /** The body of each chat request. */
  sent: string[];
  /** Asked with a chat's body once Ollama has begun its reply. True keeps the reply from the client for good. */
  withholds(body: string): boolean;
}

/** Passes everything through to an Ollama and notes its counts for each chat. It shares no code with the adapter. */
export async function startCountingProxy(target: string): Promise<CountingProxy> {
  const server = await startLocalServer((request, body, response) => {
    const upstream = forward(target + request.url, { method: request.method, headers: request.headers });
    upstream.on("error", () => response.destroy()).end(body);
    response.on("close", () => upstream.destroy());
    const call = request.url === "/api/chat" ? begin(body.toString()) : null;
    upstream.on("response", (reply) => {
      if (call && proxy.withholds(body.toString())) return;
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers));
      if (!call) return;
      let seen = "";
      const countOf = (field: string) => Number(new RegExp(`[{,]"${field}":(\\d+)`).exec(seen)?.[1]) || null;
      reply.on("data", (chunk) => {
        seen += chunk;
        call.inputTokens = countOf("prompt_eval_count");
        call.outputTokens = countOf("eval_count");
      });
    });
  });
  const proxy: CountingProxy = { ...server, calls: [], sent: [], withholds: () => false };

  function begin(body: string): CountedCall {
    const { model } = JSON.parse(body) as { model: string };
    const call = { model: `ollama/${model}`, inputTokens: null, outputTokens: null };
    proxy.calls.push(call);
    proxy.sent.push(body);
    return call;
  }
  return proxy;
}
