import { type Fields, fieldsOf } from "@crosscheck/core/parse/loose-json";
import { editJson } from "./edit-json";
import { type Bytes, payloadOf, withPayload } from "./frames";
import { eventOf } from "./reply-reader";
import type { WireFormat } from "./wire-format";

/** A reply's frames, with the usage of another call added to their own. */
export function addUsage(
  { answers }: WireFormat,
  frames: Bytes[],
  own: Fields | null,
  other: Fields | null,
): Bytes[] {
  if (!answers || !own || !other) return frames;
  const total = fieldsOf(sum(own, other));
  return frames.map((frame) => {
    const edits = answers.restateUsage(eventOf(frame), total);
    return edits.length > 0 ? withPayload(frame, edits.reduce(editJson, payloadOf(frame))) : frame;
  });
}

function sum(one: unknown, other: unknown): unknown {
  if (one === null || one === undefined) return other ?? one;
  if (typeof one === "number" && typeof other === "number") return one + other;
  if (typeof one !== "object" || Array.isArray(one)) return one;
  const [left, right] = [fieldsOf(one), fieldsOf(other)];
  return Object.fromEntries(
    Object.keys({ ...left, ...right }).map((name) => [name, sum(left[name], right[name])]),
  );
}
