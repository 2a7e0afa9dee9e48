import { describe, expect, it } from "vitest";
import { finishChat } from "../testing/finish-chat";
import { eventsOf, serveApi } from "../testing/serve-api";

// These replies follow public reports. None is a recording.

const chunk = (delta, finish_reason = null) => ({ choices: [{ delta, finish_reason }] });
const fine = eventsOf(chunk({ content: "Yes" }, "stop"));
const refuse = (status, error) => (_request, _body, response) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify({ error }));

/** Answers with each handler in turn. */
async function served(...handlers) {
  const api = await serveApi("openai", { chat: (...given) => handlers.shift()(...given) });
  const model = await api.open();
  return { sent: api.sent, ask: (request) => finishChat(model, request) };
}

it("sends OpenRouter's reasoning back in whole blocks", async () => {
  const text = (index, rest) => ({ type: "reasoning.text", index, format: "anthropic-claude-v1", ...rest });
  const sealed = (data) => ({ type: "reasoning.encrypted", index: 0, data });
  const pieces = [
    text(0, { text: "Let", signature: "" }),
    text(0, { text: " me see." }),
    text(0, { signature: "one" }),
    sealed("a"),
    sealed("b"),
    text(1, { text: "More", signature: "two" }),
  ];
  const { ask, sent } = await served(
    eventsOf(
      ...pieces.map((piece) => chunk({ reasoning_details: [piece] })),
      chunk({ tool_calls: [{ id: "1", function: { name: "write_file", arguments: "{}" } }] }, "tool_calls"),
    ),
    fine,
  );
  const { toolCalls } = await ask();
  await ask({ messages: [{ role: "assistant", content: "", toolCalls }] });
  expect(sent[1].messages[0].reasoning_details).toEqual([
    text(0, { text: "Let me see.", signature: "one" }),
    ...pieces.slice(3),
  ]);
});

it("sends earlier thinking only to a server that asks for it, as DeepSeek does", async () => {
  const message = "The `reasoning_content` in the thinking mode must be passed back to the API.";
  const { ask, sent } = await served(refuse(400, { message }), fine);
  const messages = [
    { role: "assistant", content: "Four", thinking: "Two and two" },
    { role: "assistant", content: "Five" },
  ];
  await expect(ask({ messages })).rejects.toMatchObject({ retryable: true });
  await ask({ messages });
  expect(sent.map((body) => body.messages.map((one) => one.reasoning_content))).toEqual([
    [undefined, undefined],
    ["Two and two", ""],
  ]);
});

describe("Groq", () => {
  const tools = [{ name: "write_file", description: "", parameters: {} }];
  const perMinute = {
    message: "Request too large for model `m` on tokens per minute (TPM): Limit 8000, Requested 16500",
    code: "rate_limit_exceeded",
  };

  it.each([
    [
      400,
      { code: "tool_use_failed", message: "Tool choice is none, but model called a tool" },
      "server-error",
    ],
    [
      400,
      { code: "json_validate_failed", message: "Generated JSON does not match the schema" },
      "server-error",
    ],
    [413, perMinute, "rejected"],
    [429, perMinute, "rejected"],
  ])("is tried again after %i %j", async (status, error, kind) => {
    const { ask } = await served(refuse(status, error), eventsOf({ error }));
    for (const _ of ["as a status", "in the stream"])
      await expect(ask({ tools, schema: {} })).rejects.toMatchObject({ kind, retryable: true });
  });

  it.each([
    [413, perMinute],
    [400, { message: "`max_tokens` must be less than or equal to `8192`" }],
  ])("is asked without the room for reasoning after %i %j", async (status, error) => {
    const { ask, sent } = await served(refuse(status, error), fine);
    const request = { maxOutputTokens: 16_384, reasoningRoom: 12_288 };
    await expect(ask(request)).rejects.toMatchObject({ retryable: true });
    await ask(request);
    expect(sent.map((body) => body.max_tokens)).toEqual([16_384, 4096]);
  });
});
