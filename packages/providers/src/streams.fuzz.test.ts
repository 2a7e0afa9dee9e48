import { ModelError } from "@crosscheck/core/models/model-error";
import { fuzzSettings, mutationOf } from "@crosscheck/core/testing/fuzz";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { streamLines } from "./ollama/send";
import { finishChat } from "./testing/finish-chat";
import { sendJson } from "./testing/local-server";
import { serveApi } from "./testing/serve-api";

const call = { id: "c", index: 0, function: { name: "add", arguments: '{"a":1}' } };
const streams = {
  ollama: [
    { message: { thinking: "Hm", content: "Fig 🌊" } },
    { message: { tool_calls: [{ function: { name: "add", arguments: { a: 1 } } }] } },
    { model: "m", done: true, done_reason: "stop", prompt_eval_count: 30, eval_count: 5 },
  ],
  openai: [
    { model: "m", choices: [{ delta: { reasoning_content: "Hm", content: "Fig 🌊" } }] },
    { choices: [{ delta: { tool_calls: [call] }, finish_reason: "stop" }] },
    { usage: { prompt_tokens: 30, completion_tokens: 5, prompt_tokens_details: { cached_tokens: 2 } } },
  ],
  anthropic: [
    {
      type: "message_start",
      message: { model: "m", usage: { input_tokens: 30, cache_read_input_tokens: 2 } },
    },
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    { type: "content_block_delta", index: 0, delta: { text: "Fig 🌊" } },
    { type: "content_block_start", index: 1, content_block: { type: "tool_use", id: "c", name: "add" } },
    { type: "content_block_delta", index: 1, delta: { partial_json: '{"a":1}' } },
    { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 5 } },
  ],
};

const oddValues = fc.constantFrom(null, -1, 0.5, 1e21, "", "7", true, [], [null], {}, { error: {} });

/** The same shape, with a value here and there replaced by one of another kind. */
function withOddValues(value) {
  const entries =
    typeof value === "object"
      ? Object.entries(value).map(([key, inner]) => [key, withOddValues(inner)])
      : null;
  const kept = Array.isArray(value)
    ? fc.tuple(...value.map(withOddValues))
    : entries
      ? fc.record(Object.fromEntries(entries))
      : fc.constant(value);
  return fc.oneof({ arbitrary: kept, weight: 20 }, { arbitrary: oddValues, weight: 1 });
}

describe.each(Object.entries(streams))("the %s stream", (kind, events) => {
  const frame = (event) =>
    kind === "ollama"
      ? `${JSON.stringify(event)}\n`
      : `${event?.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
  const wire = (list) => list.map(frame).join("");

  it("gives a reply with sound counts or a model's error, however it is damaged", async () => {
    let body = wire(events);
    const api = await serveApi(kind, {
      models: (_request, _body, response) => sendJson(response, 200, { data: [{ id: "m" }] }),
      show: (_request, _body, response) =>
        sendJson(response, 200, { modelfile: `FROM /sha256-${"a".repeat(64)}` }),
      chat: (_request, _body, response) =>
        response.writeHead(200, { "Content-Type": "text/event-stream" }).end(body),
    });
    const model = await api.open();
    expect(await finishChat(model)).toMatchObject({ text: "Fig 🌊", toolCalls: [{ arguments: { a: 1 } }] });

    const damaged = fc.oneof(mutationOf([body]), fc.tuple(...events.map(withOddValues)).map(wire));
    await fc.assert(
      fc.asyncProperty(damaged, async (text) => {
        body = text;
        const result = await finishChat(model).catch((error) => error);
        if (result instanceof Error) {
          expect(result).toBeInstanceOf(ModelError);
          expect(result.message).not.toMatch(/Cannot read properties|is not a function|is not iterable/);
        }
        for (const count of Object.values(result.usage ?? {}))
          expect(count === null || (Number.isSafeInteger(count) && count >= 0)).toBe(true);
      }),
      fuzzSettings(40),
    );
  });
});

it("reads the same lines from Ollama wherever the network cuts them", async () => {
  const text = streams.ollama.map((line) => `${JSON.stringify(line)}\n`).join("");
  const bytes = Buffer.from(text);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(bytes.length)), async (cuts) => {
      const edges = [0, ...cuts.sort((a, b) => a - b)];
      const lines = streamLines(edges.map((start, index) => bytes.subarray(start, edges[index + 1])));
      let read = "";
      for await (const line of lines) read += `${JSON.stringify(line)}\n`;
      expect(read).toBe(text);
    }),
    fuzzSettings(100),
  );
});
