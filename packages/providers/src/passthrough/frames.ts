/** Bytes, one to a character, which string methods can cut and join without changing any. */
export type Bytes = string;

/** How a body is cut into frames, each of which holds one JSON value at most. */
export type Framing = "events" | "lines" | "whole";

export const utf8Of = (bytes: Bytes): string => Buffer.from(bytes, "latin1").toString();

const endings = { events: /\r?\n\r?\n/g, lines: /\n/g, whole: null };
/** How much of an ending one chunk can leave to the next. */
const overlap = 3;

/** The frames that each chunk completes, with their endings. What is left at the end is a frame too. */
export async function* readFrames(body: AsyncIterable<Buffer>, framing: Framing): AsyncGenerator<Bytes[]> {
  const ending = endings[framing];
  let [begun, tail] = ["", ""];
  for await (const chunk of body) {
    const text = tail + chunk.toString("latin1");
    const frames: Bytes[] = [];
    let from = 0;
    for (const match of ending ? text.matchAll(ending) : []) {
      const to = match.index + match[0].length;
      frames.push(begun + text.slice(from, to));
      [begun, from] = ["", to];
    }
    const kept = Math.max(from, text.length - overlap);
    [begun, tail] = [begun + text.slice(from, kept), text.slice(kept)];
    if (frames.length > 0) yield frames;
  }
  if (begun + tail) yield [begun + tail];
}

const dataLines = /^data: ?(.*)(?:\r?\n(?=data:))?/gm;

/** A frame's JSON: an event's data, or else all of it. */
export function payloadOf(frame: Bytes): Bytes {
  const lines = [...frame.matchAll(dataLines)];
  return lines.length > 0 ? lines.map(([, data]) => data).join("") : frame;
}

export function withPayload(frame: Bytes, payload: Bytes): Bytes {
  let lines = 0;
  const event = frame.replace(dataLines, () => (lines++ === 0 ? `data: ${payload}` : ""));
  return lines > 0 ? event : payload;
}
