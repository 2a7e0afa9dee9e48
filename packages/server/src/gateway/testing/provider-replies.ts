import { type Fields, fieldsOf } from "@crosscheck/core/parse/loose-json";

/** An answer in words, or a call of the tool `weather`. Each takes 10 tokens in, of which 4 are cached, and 5 out. */
export type Said = string | { city: string };

/** A reply whole, and as the frames of a stream. */
type Forms = [whole: object, frames: string[]];

const data = (value: object): string => `data: ${JSON.stringify(value)}\n\n`;
const event = (type: string, rest: object = {}): string => `event: ${type}\n${data({ type, ...rest })}`;
const halves = (text: string): string[] => [text.slice(0, 3), text.slice(3)];

function chat({ model, stream_options: options }: Fields, said: Said, id: string): Forms {
  const isText = typeof said === "string";
  const call = {
    id: "call_1",
    type: "function",
    function: { name: "weather", arguments: JSON.stringify(said) },
  };
  const usage = {
    prompt_tokens: 10,
    completion_tokens: 5,
    total_tokens: 15,
    prompt_tokens_details: { cached_tokens: 4 },
  };
  const [head, reason] = [{ id, model, created: 1 }, isText ? "stop" : "tool_calls"];
  const message = isText ? { content: said } : { content: null, tool_calls: [call] };
  const chunk = (delta: object, finish: string | null = null): string =>
    data({ ...head, object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason: finish }] });
  return [
    {
      ...head,
      choices: [{ index: 0, message: { role: "assistant", ...message }, finish_reason: reason }],
      usage,
    },
    [
      chunk({ role: "assistant" }),
      ...(isText
        ? halves(said).map((content) => chunk({ content }))
        : [chunk({ tool_calls: [{ index: 0, ...call }] })]),
      chunk({}, reason),
      ...(fieldsOf(options).include_usage ? [data({ ...head, choices: [], usage })] : []),
      "data: [DONE]\n\n",
    ],
  ];
}

function responses({ model }: Fields, said: Said, id: string): Forms {
  const part = { type: "output_text", text: said, annotations: [] };
  const call = { type: "function_call", id: "fc_1", call_id: "call_1", name: "weather", status: "completed" };
  const message = { type: "message", id: "msg_1", role: "assistant", status: "completed" };
  const at = { output_index: 0, content_index: 0, item_id: "msg_1" };
  const isText = typeof said === "string";
  const item = isText ? { ...message, content: [part] } : { ...call, arguments: JSON.stringify(said) };
  const usage = {
    input_tokens: 10,
    output_tokens: 5,
    total_tokens: 15,
    input_tokens_details: { cached_tokens: 4 },
  };
  const whole = {
    id,
    object: "response",
    created_at: 1,
    model,
    status: "completed",
    error: null,
    output: [item],
    usage,
  };
  return [
    whole,
    [
      event("response.created", { response: { ...whole, status: "in_progress", output: [], usage: null } }),
      event("response.output_item.added", {
        ...at,
        item: isText ? { ...message, content: [] } : { ...call, arguments: "" },
      }),
      ...(isText
        ? [
            event("response.content_part.added", { ...at, part: { ...part, text: "" } }),
            ...halves(said).map((delta) => event("response.output_text.delta", { ...at, delta })),
          ]
        : []),
      event("response.output_item.done", { ...at, item }),
      event("response.completed", { response: whole }),
    ],
  ];
}

function messages({ model }: Fields, said: Said, id: string): Forms {
  const isText = typeof said === "string";
  const block = isText
    ? { type: "text", text: said }
    : { type: "tool_use", id: "call_1", name: "weather", input: said };
  const usage = { input_tokens: 6, cache_read_input_tokens: 4, output_tokens: 5 };
  const stop = { stop_reason: isText ? "end_turn" : "tool_use", stop_sequence: null };
  const head = { id, type: "message", role: "assistant", model };
  const deltas = isText
    ? halves(said).map((text) => ({ type: "text_delta", text }))
    : [{ type: "input_json_delta", partial_json: JSON.stringify(said) }];
  return [
    { ...head, ...stop, content: [block], usage },
    [
      event("message_start", { message: { ...head, content: [], usage: { ...usage, output_tokens: 1 } } }),
      event("content_block_start", {
        index: 0,
        content_block: { ...block, ...(isText ? { text: "" } : { input: {} }) },
      }),
      ...deltas.map((delta) => event("content_block_delta", { index: 0, delta })),
      event("content_block_stop", { index: 0 }),
      event("message_delta", { delta: stop, usage: { output_tokens: 5 } }),
      event("message_stop"),
    ],
  ];
}

function ollama({ model, prompt }: Fields, said: Said): Forms {
  const piece = (content: Said): object => {
    if (prompt) return { model, response: content };
    const calls =
      typeof content === "string" ? undefined : [{ function: { name: "weather", arguments: content } }];
    return { model, message: { role: "assistant", content: calls ? "" : content, tool_calls: calls } };
  };
  const end = {
    done: true,
    done_reason: "stop",
    prompt_eval_count: 10,
    prompt_eval_cached_count: 4,
    eval_count: 5,
  };
  const lines = [...(typeof said === "string" ? halves(said) : [said]).map(piece), { ...piece(""), ...end }];
  return [{ ...piece(said), ...end }, lines.map((line) => `${JSON.stringify(line)}\n`)];
}

const formats: Record<string, (request: Fields, said: Said, id: string) => Forms> = {
  "/v1/chat/completions": chat,
  "/v1/responses": responses,
  "/v1/messages": messages,
  "/api/chat": ollama,
  "/api/generate": ollama,
  "/v1/embeddings": () => [
    { data: [{ index: 0, embedding: [0.5] }], usage: { prompt_tokens: 7, total_tokens: 7 } },
    [],
  ],
  "/api/embed": () => [{ embeddings: [[0.5]], prompt_eval_count: 7 }, []],
  "/v1/models": () => [{ data: [{ id: "m" }], has_more: false }, []],
  "/api/tags": () => [{ models: [{ name: "m" }] }, []],
};

/** What a provider sends for a request, complete enough for every maker's client. */
export function providerReply(
  path: string,
  request: Fields,
  said: Said,
  id: string,
): { type: string; frames: string[] } {
  const [whole, frames] = formats[path]?.(request, said, id) ?? [{ error: "no such route" }, []];
  const isOllama = path.startsWith("/api/");
  if (frames.length === 0 || !(request.stream ?? isOllama))
    return { type: "application/json", frames: [JSON.stringify(whole)] };
  return { type: isOllama ? "application/x-ndjson" : "text/event-stream", frames };
}
