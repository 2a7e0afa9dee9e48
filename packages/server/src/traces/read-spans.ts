import { InputError } from "@crosscheck/core/input-error";
import { limits } from "@crosscheck/core/limits";
import { type Fields, fieldsOf, listOf, stringOf } from "@crosscheck/core/parse/loose-json";

export interface Span {
  /** In hex. Null where what was sent is no id. */
  traceId: string | null;
  id: string | null;
  parentId: string | null;
  /** The instrumentation that made it. */
  scope: string;
  /** Milliseconds since 1970. */
  start: number;
  end: number;
  hasFailed: boolean;
  attributes: Fields;
  resource: Fields;
  events: { name: string; attributes: Fields }[];
}

/** The spans of a decoded request. Unknown fields are passed over, as OTLP asks. */
export function readSpans(request: unknown): Span[] {
  const fields = fieldsOf(request);
  if (
    fields !== request ||
    Array.isArray(request) ||
    (Object.keys(fields).length > 0 && !fields.resourceSpans)
  )
    throw new InputError('The body is not an OTLP trace request: it needs "resourceSpans".');
  return listIn(fields, "resourceSpans").flatMap((ofResource) => {
    const resource = pairsOf(fieldsOf(ofResource.resource).attributes);
    return listIn(ofResource, "scopeSpans").flatMap((ofScope) =>
      listIn(ofScope, "spans").map(
        (span): Span => ({
          traceId: idOf(span.traceId, 16),
          id: idOf(span.spanId, 8),
          parentId: idOf(span.parentSpanId, 8),
          scope: stringOf(fieldsOf(ofScope.scope).name) ?? "",
          start: millisecondsOf(span.startTimeUnixNano),
          end: millisecondsOf(span.endTimeUnixNano),
          hasFailed: [2, "STATUS_CODE_ERROR"].includes(fieldsOf(span.status).code as number),
          attributes: pairsOf(span.attributes),
          resource,
          events: listOf(span.events).map(({ name, attributes }) => ({
            name: stringOf(name) ?? "",
            attributes: pairsOf(attributes),
          })),
        }),
      ),
    );
  });
}

function listIn(fields: Fields, name: string): Fields[] {
  if (!Array.isArray(fields[name] ?? [])) throw new InputError(`"${name}" must be a list.`);
  return listOf(fields[name]);
}

function idOf(given: unknown, bytes: number): string | null {
  const hex = given instanceof Uint8Array ? Buffer.from(given).toString("hex") : (stringOf(given) ?? "");
  return hex.length === 2 * bytes && /^(?!0*$)[\da-f]*$/i.test(hex) ? hex.toLowerCase() : null;
}

/** A 64-bit integer comes as a number, as text, or from protobuf in two halves. */
function integerOf(given: unknown): number {
  const { low, high } = fieldsOf(given);
  if (typeof low === "number" && typeof high === "number") return high * 2 ** 32 + (low >>> 0);
  return typeof given === "number" || (typeof given === "string" && given !== "")
    ? Number(given)
    : Number.NaN;
}

/** By way of microseconds, since a double is a little off at this many nanoseconds. */
const millisecondsOf = (nanoseconds: unknown): number =>
  Math.floor(Math.round(integerOf(nanoseconds) / 1000) / 1000);

function pairsOf(pairs: unknown, depth = 0): Fields {
  const fields: Record<string, unknown> = Object.create(null);
  for (const { key, value } of listOf(pairs))
    if (typeof key === "string") fields[key] = plainValue(fieldsOf(value), depth);
  return fields;
}

function plainValue(value: Fields, depth: number): unknown {
  if (depth > limits.nesting) return undefined;
  const [kind, given] =
    Object.entries(value).find(([name, each]) => name.endsWith("Value") && each !== null) ?? [];
  if (kind === "intValue" || kind === "doubleValue") return integerOf(given);
  if (kind === "arrayValue") return listOf(fieldsOf(given).values).map((each) => plainValue(each, depth + 1));
  if (kind === "kvlistValue") return pairsOf(fieldsOf(given).values, depth + 1);
  return typeof given === "object" || kind === "bytesValue" ? undefined : given;
}

/** The first of these attributes that is text. */
export function textIn(attributes: Fields, ...names: string[]): string | undefined {
  return names.map((name) => stringOf(attributes[name])).find(Boolean);
}
