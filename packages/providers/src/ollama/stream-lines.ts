import { errorField, parseJson, WireError } from "../wire-error";

/** Ollama's stream of JSON lines, up to the final one. It fails at the first fault, so that no reply lacks a piece. */
export async function* streamLines(body: AsyncIterable<Uint8Array>): AsyncGenerator<object> {
  for await (const lines of linesByChunk(body))
    for (const line of lines.filter((candidate) => candidate.trim() !== "")) {
      const value = parseJson(line);
      if (typeof value !== "object" || value === null) throw new WireError("unreadable", line);
      const error = errorField(value);
      if (error !== null) throw new WireError("error-line", error);
      yield value;
      if (("done" in value && value.done) || ("status" in value && value.status === "success")) return;
    }
  throw new WireError("unfinished", "The stream ended early.");
}

async function* linesByChunk(body: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let rest = "";
  try {
    for await (const chunk of body) {
      // Only the new text is searched, or a long line would be read again for each of its chunks.
      const lines = decoder.decode(chunk, { stream: true }).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      yield lines;
    }
  } catch (cause) {
    throw new WireError("cut", "The connection broke.", { cause });
  }
  yield [rest + decoder.decode()];
}
