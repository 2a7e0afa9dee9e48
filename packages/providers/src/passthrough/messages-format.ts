import { countOf, fieldsOf, listOf } from "@crosscheck/core/parse/loose-json";
import { EventReader } from "../anthropic/event-reader";
import { appendTurn, jsonAsked, streamIfAsked, type WireFormat } from "./wire-format";

export const messagesFormat: WireFormat = {
  framing: streamIfAsked,
  outputLimit: (request) => countOf(request.max_tokens),
  reader(kind) {
    const reader = new EventReader(kind === "ollama");
    return { read: (event) => reader.read({ type: "message", ...event }), arrived: () => reader.arrived() };
  },
  answers: {
    prompt: ({ system, messages, output_config: config, output_format: older }) => ({
      messages: [...(system ? [{ role: "system", content: system }] : []), ...listOf(messages)],
      ...jsonAsked(fieldsOf(fieldsOf(config).format ?? older)),
    }),
    steps: ({ content, content_block: started }) =>
      listOf(started ? [started] : content)
        .filter(({ type }) => /_tool_(?:use|result)$/.test(`${type}`))
        .map((block) => ({ role: "assistant", content: [block] })),
    followUp: appendTurn,
    restateUsage({ type, message, usage: own }, usage) {
      // A stream tells the input at its start, and the output at its end.
      const first = fieldsOf(message).usage;
      if (first)
        return [
          { path: ["message", "usage"], set: { ...usage, output_tokens: fieldsOf(first).output_tokens } },
        ];
      if (type !== "message_delta") return own ? [{ path: ["usage"], set: usage }] : [];
      return Object.entries(fieldsOf(own)).flatMap(([name, count]) =>
        count === null ? [] : { path: ["usage", name], set: usage[name] ?? count },
      );
    },
  },
};
