import { createHash } from "node:crypto";
import type { ServerResponse } from "node:http";
import { canonicalModelId } from "../model-id";
import type { OllamaChatBody } from "../ollama/chat";
import { type LocalServer, sendJson, startLocalServer } from "./local-server";
import { type ScriptedReply, sendScriptedReply } from "./scripted-reply";

export type { OllamaChatBody, ScriptedReply };

export interface ScriptedOllamaModel {
  /** Models with the same label have the same weights. By default, the model's name. */
  weights?: string;
  tools?: boolean;
  thinking?: boolean;
  /** `callIndex` counts this model's calls from 0. */
  reply: (request: OllamaChatBody, callIndex: number) => ScriptedReply | Promise<ScriptedReply>;
}

export interface ScriptedOllama extends LocalServer {
  /** Every chat request, in order of arrival. */
  requests: OllamaChatBody[];
}

const modelBytes = 1_000_000;
const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

/** A stand-in for Ollama's HTTP API, for tests only. */
export async function startScriptedOllama(options: {
  port?: number;
  models: Record<string, ScriptedOllamaModel>;
}): Promise<ScriptedOllama> {
  const models = new Map(
    Object.entries(options.models).map(([name, model]) => [canonicalModelId(name), model]),
  );
  const requests: OllamaChatBody[] = [];
  const callCounts = new Map<string, number>();

  const server = await startLocalServer(async ({ url }, bytes, response) => {
    if (url === "/api/version") return sendJson(response, 200, { version: "0.24.0" });
    if (url === "/api/tags") return sendJson(response, 200, { models: [...models.keys()].map(tag) });
    if (!["/api/pull", "/api/show", "/api/chat"].includes(url ?? "")) {
      return response.writeHead(404).end("404 page not found");
    }

    const body = JSON.parse(bytes.toString()) as OllamaChatBody & { name?: string };
    const name = canonicalModelId(body.name ?? body.model);
    if (url === "/api/pull") return pull(response, name, models);
    if (url === "/api/chat") requests.push(body);
    const model = models.get(name);
    if (!model) return sendJson(response, 404, { error: `model '${name}' not found` });
    if (url === "/api/show") return sendJson(response, 200, show(name, model));

    if (body.tools && !model.tools)
      return sendJson(response, 400, { error: `${name} does not support tools` });
    const callIndex = callCounts.get(name) ?? 0;
    callCounts.set(name, callIndex + 1);
    return sendScriptedReply(response, body, await model.reply(body, callIndex));
  }, options.port);
  return { ...server, requests };
}

function tag(name: string): object {
  const tagged = name.includes(":") ? name : `${name}:latest`;
  return { name: tagged, model: tagged, size: modelBytes, digest: sha256(`manifest ${name}`) };
}

function show(name: string, model: ScriptedOllamaModel): object {
  const hash = sha256(model.weights ?? name);
  return {
    modelfile: `# FROM ${name}\n\nFROM /models/blobs/sha256-${hash}\n`,
    capabilities: ["completion", ...(model.tools ? ["tools"] : []), ...(model.thinking ? ["thinking"] : [])],
    model_info: {
      "general.architecture": "llama",
      // Other weights get another size, or they would look like two quantisations of one model.
      "general.parameter_count": 1_000_000_000 + Number.parseInt(hash.slice(0, 7), 16),
      "llama.context_length": 32_768,
    },
  };
}

function pull(response: ServerResponse, name: string, models: Map<string, ScriptedOllamaModel>): void {
  const lines: object[] = [{ status: "pulling manifest" }];
  if (name.startsWith("missing")) lines.push({ error: "pull model manifest: file does not exist" });
  else {
    const layer = { status: `pulling ${sha256(name).slice(0, 12)}`, total: modelBytes };
    lines.push(layer, { ...layer, completed: modelBytes / 2 }, { ...layer, completed: modelBytes });
    lines.push({ status: "writing manifest" }, { status: "success" });
    if (!models.has(name)) models.set(name, { reply: () => ({ text: `A reply from ${name}.` }) });
  }
  response.writeHead(200, { "Content-Type": "application/x-ndjson" });
  response.end(lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
}
