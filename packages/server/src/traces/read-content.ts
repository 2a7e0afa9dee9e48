import { InputError } from "@crosscheck/core/input-error";
import type { Exchange } from "@crosscheck/core/live/exchange";
import { type Fields, fieldsOf, listOf, parsed, stringOf, textOf } from "@crosscheck/core/parse/loose-json";
import { type Span, textIn } from "./read-spans";

/** What is kept of a span until it is verified. */
export type Content = Pick<Span, "attributes" | "events">;

const replyNames =
  /^(?:gen_ai\.(?:output\.messages|completion)|ai\.response\.(?:text|object)|llm\.output_messages)/;
const otherNames =
  /^(?:gen_ai\.(?:input\.messages|prompt|system_instructions|output\.type|response\.finish|request\.structured)|ai\.(?:prompt\.messages|response\.(?:toolCalls|finishReason))|llm\.(?:input_messages|invocation_parameters|finish_reason)|input\.value)/;

/** Null for a span that has no reply in it. */
export function contentOf(span: Span): Content | null {
  const events = span.events.filter(({ name }) => name.startsWith("gen_ai."));
  const all = [span, ...events].flatMap(({ attributes }) => Object.entries(attributes));
  if (!all.some(([name]) => replyNames.test(name)) && !events.some(({ name }) => name === "gen_ai.choice"))
    return null;
  return {
    attributes: Object.fromEntries(all.filter(([name]) => replyNames.test(name) || otherNames.test(name))),
    events: events.filter(({ name }) => /\.(?:message|choice)$/.test(name)),
  };
}

/** Null for a turn that calls tools, or whose request is not here. Throws an `InputError` for messages that are cut off. */
export function readContent(
  content: Content,
): Pick<Exchange, "messages" | "answer" | "stop" | "json"> | null {
  const { attributes } = content;
  const reply = replyOf(content);
  const blocks = listOf(messageOf(reply).content);
  const reason = String(
    reply.finish_reason ??
      [attributes["gen_ai.response.finish_reasons"]].flat()[0] ??
      textIn(attributes, "ai.response.finishReason", "llm.finish_reason"),
  );
  const callsTools =
    blocks.some(({ type }) => type === "tool_use") ||
    attributes["ai.response.toolCalls"] ||
    /tool|function/i.test(reason);
  const answer = textOf(blocks);
  if (callsTools || answer === "" || answer === "__REDACTED__") return null;

  const parameters = fieldsOf(parsed(attributes["llm.invocation_parameters"]));
  const messages = requestOf(content);
  if (!messages.some(({ role }) => roleOf(role) === "user")) return null;
  const system = attributes["gen_ai.system_instructions"] ?? parameters.system ?? parameters.instructions;
  if (system && !messages.some(({ role }) => roleOf(role) === "system"))
    messages.unshift({ role: "system", content: system });

  const format = fieldsOf(parameters.response_format ?? fieldsOf(parameters.text).format);
  const schema =
    fieldsOf(format.json_schema).schema ??
    format.schema ??
    parsed(attributes["gen_ai.request.structured_output_schema"]);
  const isJson =
    schema ||
    /^json/.test(String(format.type ?? attributes["gen_ai.output.type"])) ||
    "ai.response.object" in attributes;
  const ended = /^(?:stop|end_turn|complete)/i.test(reason) ? "finished" : null;
  return {
    messages: messages.map(messageOf),
    answer,
    stop: /length|max_(?:output_)?tokens/i.test(reason) ? "length" : ended,
    ...(isJson ? { json: { schema } } : {}),
  };
}

function requestOf({ attributes, events }: Content): Fields[] {
  const whole = attributes["gen_ai.input.messages"] ?? attributes["ai.prompt.messages"];
  if (whole !== undefined) return messagesIn(whole);
  // An SDK keeps only so many attributes, so a whole request is better than its numbered parts.
  const sent = listOf(fieldsOf(parsed(attributes["input.value"])).messages);
  const prompt = parsed(attributes["gen_ai.prompt"]);
  const forms = [
    sent.every(({ role }) => role) ? sent : [],
    numbered(attributes, "llm.input_messages.").map(({ message }) => fieldsOf(message)),
    numbered(attributes, "gen_ai.prompt."),
    events
      .filter(({ name }) => name !== "gen_ai.choice")
      .map((event) => ({ role: event.name.split(".")[1], ...bodyOf(event) })),
    typeof prompt === "string"
      ? [{ role: "user", content: prompt }]
      : listOf(fieldsOf(prompt).messages ?? prompt),
  ];
  return forms.find((messages) => messages.length > 0) ?? [];
}

/** The first choice. */
function replyOf({ attributes, events }: Content): Fields {
  if (attributes["gen_ai.output.messages"] !== undefined)
    return messagesIn(attributes["gen_ai.output.messages"]).at(0) ?? {};
  const text = attributes["ai.response.text"] ?? attributes["ai.response.object"];
  if (text !== undefined) return { content: [{ text }] };
  const event = events.find(({ name }) => name === "gen_ai.choice");
  const completion = attributes["gen_ai.completion"];
  const choice = numbered(attributes, "llm.output_messages.").at(-1) ??
    numbered(attributes, "gen_ai.completion.").at(0) ??
    (event && bodyOf(event)) ??
    listOf(parsed(completion)).find(({ role, message }) => role ?? message) ?? {
      content: [{ text: completion }],
    };
  const message = parsed(choice.message);
  return {
    ...choice,
    ...(typeof message === "object" ? message : choice.message !== undefined && { content: choice.message }),
  };
}

function messagesIn(attribute: unknown): Fields[] {
  const messages = parsed(attribute);
  if (Array.isArray(messages)) return listOf(messages);
  throw new InputError("The span's messages are cut off. Raise the SDK's limit on an attribute's length.");
}

function bodyOf({ attributes }: Content["events"][number]): Fields {
  return { ...attributes, ...fieldsOf(parsed(attributes["gen_ai.event.content"])) };
}

/** The list that attributes such as `prefix0.tool_calls.1.name` spell out. */
function numbered(attributes: Fields, prefix: string): Fields[] {
  const root: Record<string, unknown> = Object.create(null);
  for (const [name, value] of Object.entries(attributes)) {
    if (!name.startsWith(prefix) || !/^\d/.test(name.slice(prefix.length))) continue;
    const path = name.slice(prefix.length).split(".", 10);
    let place = root;
    for (const key of path.slice(0, -1)) {
      if (typeof place[key] !== "object" || place[key] === null) place[key] = Object.create(null);
      place = place[key] as typeof root;
    }
    place[path.at(-1) ?? ""] = value;
  }
  return valuesOf(root);
}

/** Numbered keys come in their order. */
const valuesOf = (list: unknown): Fields[] => Object.values(fieldsOf(parsed(list))).map(fieldsOf);

function roleOf(role: unknown): "system" | "user" | "assistant" {
  if (/^(?:system|developer)$/i.test(String(role))) return "system";
  return /^(?:assistant|ai|model)$/i.test(String(role)) ? "assistant" : "user";
}

/** A message of any convention, in Anthropic's form. */
function messageOf(message: Fields): Fields {
  const role = roleOf(message.role);
  const content =
    message.parts ?? message.content ?? valuesOf(message.contents).map((part) => part.message_content);
  const given = parsed(content);
  const isParts =
    Array.isArray(given) &&
    (given === content || listOf(given).some(({ type }) => /^(?:\w*text|image|tool)/.test(String(type))));
  const blocks = isParts
    ? listOf(given).flatMap(blockOf)
    : [{ text: stringOf(content) ?? JSON.stringify(content) }];
  const answers = message.tool_call_id ?? (message.role === "tool" ? (message.id ?? null) : undefined);
  if (answers !== undefined && !blocks.some(({ type }) => type === "tool_result"))
    return {
      role,
      content: [{ type: "tool_result", tool_use_id: answers ?? undefined, content: textOf(blocks) }],
    };
  const calls = valuesOf(message.tool_calls).flatMap((each) => {
    const call = fieldsOf(each.tool_call ?? each);
    return blockOf({ ...call, ...fieldsOf(call.function), type: "tool_call" });
  });
  return { role, content: [...blocks, ...calls] };
}

function blockOf(part: Fields): Fields[] {
  const type = String(part.type ?? "text").replace("-", "_");
  const [id, name] = [part.toolCallId ?? part.tool_use_id ?? part.id, part.toolName ?? part.name];
  if (/^tool_(?:call|use)$/.test(type))
    return name ? [{ type: "tool_use", id, name, input: part.arguments ?? part.input ?? part.args }] : [];
  if (/^tool_(?:call_response|result)$/.test(type)) {
    const output = fieldsOf(part.output);
    const content = part.response ?? part.result ?? output.value ?? part.output ?? part.content;
    const is_error = /^error/.test(String(output.type)) || (part.isError ?? part.is_error);
    return [{ type: "tool_result", tool_use_id: id, content, is_error }];
  }
  return type.endsWith("text") ? [{ type: "text", text: part.text ?? part.content }] : [];
}
