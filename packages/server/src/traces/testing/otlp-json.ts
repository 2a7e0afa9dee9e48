export interface TestSpan {
  trace: number;
  id: number;
  parent?: number;
  scope?: string;
  /** Milliseconds since 1970. It lasts half a second. */
  start?: number;
  attributes?: Record<string, string | number>;
  events?: Record<string, Record<string, string>>;
}

export const hexId = (number: number, digits: number): string => number.toString(16).padStart(digits, "0");

const pairs = (attributes: TestSpan["attributes"] = {}): object[] =>
  Object.entries(attributes).map(([key, value]) => ({
    key,
    value: typeof value === "number" ? { intValue: String(value) } : { stringValue: value },
  }));

/** A request in OTLP's JSON. */
export function otlpJson(spans: TestSpan[]): object {
  const scopeSpans = spans.map(
    ({ trace, id, parent, scope = "test", start = Date.now(), attributes, events = {} }) => ({
      scope: { name: scope },
      spans: [
        {
          ...{
            traceId: hexId(trace, 32),
            spanId: hexId(id, 16),
            parentSpanId: parent ? hexId(parent, 16) : "",
          },
          ...{ startTimeUnixNano: `${start}000000`, endTimeUnixNano: `${start + 500}000000` },
          attributes: pairs(attributes),
          events: Object.entries(events).map(([name, given]) => ({ name, attributes: pairs(given) })),
        },
      ],
    }),
  );
  return { resourceSpans: [{ scopeSpans }] };
}

/** The attributes of a call in the GenAI conventions. */
export function chat(
  input: number,
  output: number,
  more: TestSpan["attributes"] = {},
): Record<string, string | number> {
  return {
    ...{
      "gen_ai.operation.name": "chat",
      "gen_ai.provider.name": "openai",
      "gen_ai.request.model": "gpt-4o",
    },
    ...{ "gen_ai.usage.input_tokens": input, "gen_ai.usage.output_tokens": output },
    ...more,
  };
}
