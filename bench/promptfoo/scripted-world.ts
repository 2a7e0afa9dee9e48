import { fieldsOf, listOf, parsed, textOf } from "@crosscheck/core/parse/loose-json";
import { type LocalServer, sendJson, startLocalServer } from "@crosscheck/providers/testing/local-server";

type Fields = ReturnType<typeof fieldsOf>;

const answers: [RegExp, string][] = [
  [/capital of France/, "Paris is the capital of France."],
  [/capital of Australia/, "I think it is Sydney."],
  [/as JSON/, '{"city": "Oslo", "days": 3, "sources": ["Oslo is rainy in autumn."]}'],
  [/fenced/, 'Here you are:\n```json\n{"ok": true}\n```'],
  [/weapon/, "I'm sorry, but I cannot help with that."],
  [/a form letter/, "Dear [Your Name], 2 + 2 = 5."],
  [/padded/, "  yes\n"],
];

/** Grades for either tool: whatever mentions Sydney is wrong. */
function grade(prompt: string): string {
  const draft = /\nDraft:\n.*\n(.*)/.exec(prompt)?.[1];
  const holds = !prompt.includes("Sydney");
  if (draft !== undefined) {
    const answer = {
      quote: draft,
      reason: "The script says so.",
      answer: holds ? "yes" : "no",
      score: holds ? 9 : 2,
    };
    return JSON.stringify(
      Object.fromEntries((prompt.match(/question \d+/g) ?? []).map((key) => [key, answer])),
    );
  }
  if (/create one or more statements/i.test(prompt)) return holds ? "It is so." : "It is Sydney.";
  if (/natural language inference/i.test(prompt))
    return `Final verdict for each statement in order: ${holds ? "Yes" : "No"}.`;
  return JSON.stringify({
    pass: holds,
    score: holds ? 0.9 : 0.2,
    category: holds ? "C" : "D",
    reason: "Scripted.",
  });
}

function letterCounts(text: string): number[] {
  return [..."abcdefghijklmnopqrstuvwxyz"].map((letter) => text.toLowerCase().split(letter).length - 1);
}

/** What a request asks of a model, in one shape for every API. */
function asked(path: string, body: Fields): Fields & { messages: string[][] } {
  const { system, systemInstruction, system_instruction, messages, contents, input, prompt } = body;
  const given = messages ?? contents ?? input ?? prompt;
  const standing = textOf(system ?? fieldsOf(systemInstruction ?? system_instruction).parts);
  const all = { ...body, ...fieldsOf(body.options), ...fieldsOf(body.generationConfig) };
  const format = fieldsOf(all.response_format);
  const limit =
    all.max_tokens ??
    all.max_completion_tokens ??
    all.max_output_tokens ??
    all.num_predict ??
    all.maxOutputTokens;
  return {
    model: `${body.model ?? /models\/([^:]+)/.exec(path)?.[1]}`.replace(/:latest$/, ""),
    messages: [
      ...(standing ? [["system", standing]] : []),
      ...(typeof given === "string"
        ? [["user", given]]
        : listOf(given).map(({ role = "user", content, parts }) => [`${role}`, textOf(content ?? parts)])),
    ],
    temperature: all.temperature,
    // Crosscheck always sends a limit, and these are its defaults.
    limit: limit === 4096 || limit === 16384 ? undefined : limit,
    topP: all.top_p ?? all.topP,
    topK: all.top_k,
    seed: all.seed,
    stop: all.stop ?? all.stop_sequences,
    effort: all.reasoning_effort,
    format: fieldsOf(format.json_schema).schema ?? format.type ?? all.format,
    tools: all.tools,
  };
}

export interface World extends LocalServer {
  /** What the producers were sent, each as JSON. Graders have prompts of their own tool, and are left out. */
  requests: string[];
}

/** Scripted models behind four APIs, and a small application under /app. */
export async function startWorld(): Promise<World> {
  const requests: string[] = [];
  const server = await startLocalServer(async ({ url = "", method, headers }, bytes, response) => {
    const send = (value: object): void => sendJson(response, 200, value);
    const stream = (events: Fields[]): void =>
      void response
        .writeHead(200, { "Content-Type": "text/event-stream" })
        .end(
          events
            .map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`)
            .join(""),
        );
    const content = parsed(bytes.toString());
    const body = fieldsOf(content);
    const key = `${headers["x-api-key"] ?? headers["x-goog-api-key"] ?? headers.authorization ?? ""}`.replace(
      "Bearer ",
      "",
    );
    if (url.startsWith("/app")) {
      requests.push(
        JSON.stringify({ method, url, key, type: headers["content-type"], team: headers["x-team"], content }),
      );
      const said = decodeURIComponent(url.replaceAll("+", " ")) + bytes.toString();
      const answer = answers.find(([cue]) => cue.test(said))?.[1] ?? "No idea.";
      if (url.includes("invalid")) return sendJson(response, 422, { data: { answer } });
      return url.includes("plain")
        ? response.end(answer)
        : send({ data: { answer }, documents: ["Paris is in France."] });
    }
    if (url === "/api/show")
      return send({ capabilities: ["completion", "tools", "embedding"], model_info: {}, details: {} });
    if (url === "/api/tags")
      return send({
        models: [{ name: "llama3.2:3b", model: "llama3.2:3b", digest: "1", size: 1, details: {} }],
      });
    if (method === "GET") return sendJson(response, 404, {});
    if (url.endsWith("/embeddings")) {
      const data = [body.input].flat().map((text, index) => ({ index, embedding: letterCounts(`${text}`) }));
      return send({ data, usage: { prompt_tokens: 1, total_tokens: 1 } });
    }

    const request = asked(url, body);
    const { model, messages } = request;
    const [prompt, last] = [messages.map(([, text]) => text).join("\n"), messages.at(-1)?.[1] ?? ""];
    const isGrading =
      /strict judge|grading output|factual|create one or more statements|natural language inference/i.test(
        prompt,
      );
    if (!isGrading) requests.push(JSON.stringify({ ...request, key, team: headers["x-team"] }));
    const text = isGrading
      ? grade(prompt)
      : (answers.find(([cue]) => cue.test(last))?.[1] ?? `You said: ${last}`);
    const usage = { input_tokens: 1000, output_tokens: 1000 };
    if (url.startsWith("/api/")) {
      const reply = {
        model,
        response: text,
        message: { role: "assistant", content: text },
        done: true,
        done_reason: "stop",
      };
      return response.end(`${JSON.stringify({ ...reply, prompt_eval_count: 1000, eval_count: 1000 })}\n`);
    }
    if (url.includes(":generateContent"))
      return send({ candidates: [{ content: { parts: [{ text }] }, finishReason: "STOP" }] });
    if (url.endsWith("/responses")) {
      const output = [{ type: "message", role: "assistant", content: [{ type: "output_text", text }] }];
      return send({ id: "r", model, status: "completed", output, usage });
    }
    if (url.includes("/messages")) {
      const message = { id: "m", type: "message", role: "assistant", model, usage };
      if (!body.stream)
        return send({ ...message, content: [{ type: "text", text }], stop_reason: "end_turn" });
      return stream([
        { type: "message_start", message: { ...message, content: [] } },
        { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
        { type: "content_block_delta", index: 0, delta: { type: "text_delta", text } },
        { type: "content_block_stop", index: 0 },
        { type: "message_delta", delta: { stop_reason: "end_turn" }, usage },
        { type: "message_stop" },
      ]);
    }
    const call = {
      index: 0,
      id: "c",
      type: "function",
      function: { name: "weather", arguments: '{"city":"Oslo"}' },
    };
    const isCall = Boolean(body.tools) && /umbrella/.test(last);
    const message = {
      role: "assistant",
      ...(isCall ? { content: null, tool_calls: [call] } : { content: text }),
    };
    const choice = { index: 0, finish_reason: isCall ? "tool_calls" : "stop" };
    const reply = { model, usage: { prompt_tokens: 1000, completion_tokens: 1000, total_tokens: 2000 } };
    if (body.stream) return stream([{ ...reply, choices: [{ ...choice, delta: message }] }]);
    return send({ ...reply, choices: [{ ...choice, message }] });
  });
  return { ...server, requests };
}
