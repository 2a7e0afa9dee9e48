import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** What the model says or calls next. A function is given the request, to read an id from it. */
export interface Reply {
  say?: string;
  call?: [name: string, input: object | string | ((request: string) => object)];
  /** Input tokens to report, which is how an agent is made to compact. */
  tokens?: number;
}

type Event = { type?: string; [field: string]: unknown };
type Dialect = (reply: Reply, input: unknown, id: string, model: string) => Event[];

const anthropic: Dialect = ({ say, call, tokens = 100 }, input, id, model) => {
  const usage = { input_tokens: tokens, cache_read_input_tokens: 1000, cache_creation_input_tokens: 200 };
  const blocks = [
    say && [
      { type: "text", text: "" },
      { type: "text_delta", text: say },
    ],
    call && [
      { type: "tool_use", id: `toolu_${id}`, name: call[0], input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(input) },
    ],
  ].filter((block) => Array.isArray(block));
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model, content: [] };
  return [
    { type: "message_start", message: { ...message, usage: { ...usage, output_tokens: 1 } } },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: "content_block_start", index, content_block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
    {
      type: "message_delta",
      delta: { stop_reason: call ? "tool_use" : "end_turn" },
      usage: { output_tokens: 50 },
    },
    { type: "message_stop" },
  ];
};

const responses: Dialect = ({ say, call, tokens = 1300 }, input, id) => {
  const [name, namespace] = call?.[0].split(".").reverse() ?? [];
  const called = { name, namespace, call_id: `call_${id}` };
  const phase = call ? "commentary" : "final_answer";
  const items = [
    say && {
      type: "message",
      id: `msg_${id}`,
      role: "assistant",
      phase,
      content: [{ type: "output_text", text: say }],
    },
    call &&
      (typeof input === "string"
        ? { type: "custom_tool_call", ...called, input }
        : { type: "function_call", ...called, arguments: JSON.stringify(input) }),
  ];
  const usage = {
    input_tokens: tokens,
    input_tokens_details: { cached_tokens: 1000 },
    output_tokens: 50,
    output_tokens_details: { reasoning_tokens: 20 },
    total_tokens: tokens + 50,
  };
  return [
    { type: "response.created", response: { id: `resp_${id}` } },
    ...items.filter(Boolean).map((item) => ({ type: "response.output_item.done", item })),
    { type: "response.completed", response: { id: `resp_${id}`, usage } },
  ];
};

const gemini: Dialect = ({ say, call }, args, responseId) => {
  const parts = [say && { text: say }, call && { functionCall: { name: call[0], args } }].filter(Boolean);
  const usageMetadata = {
    promptTokenCount: 1300,
    cachedContentTokenCount: 1000,
    candidatesTokenCount: 30,
    thoughtsTokenCount: 20,
    totalTokenCount: 1350,
  };
  return [
    { responseId, candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }], usageMetadata },
  ];
};

const dialects: [RegExp, Dialect][] = [
  [/\/messages(?:\?|$)/, anthropic],
  [/\/responses$/, responses],
  [/:streamGenerateContent/, gemini],
];

/** Speaks the three vendors' streaming APIs. Every call counts 1,300 tokens in, 1,000 of them cached, and 50 out. */
export async function startEndpoint(
  name: string,
  next: (request: string) => Reply,
): Promise<{ url: string; close(): void }> {
  let count = 0;
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const dialect = dialects.find(([path]) => path.test(request.url ?? ""))?.[1];
    if (!dialect) return void response.writeHead(404).end("{}");
    const reply = next(body);
    const input = typeof reply.call?.[1] === "function" ? reply.call[1](body) : reply.call?.[1];
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of dialect(reply, input, `${name}_${++count}`, JSON.parse(body).model))
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => server.close() };
}
