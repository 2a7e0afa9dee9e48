import { isAscii, isUtf8, transcode } from "node:buffer";
import { closeSync, openSync, readSync } from "node:fs";
import { Decompress } from "fzstd";

/** A longer line is cut, and so reads as a broken one. */
const longestLine = 32 * 2 ** 20;

/** A log's lines from a byte on, without holding the file. */
export function* logLines(path: string, from = 0): Generator<string> {
  let begun: Buffer[] = [];
  let length = 0;
  for (const chunk of path.endsWith(".zst") ? unpacked(path) : chunksOf(path, from, 2 ** 18)) {
    let start = 0;
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, start)) {
      if (length === 0) yield decode(chunk.subarray(start, end));
      else {
        yield decode(Buffer.concat([...begun, chunk.subarray(start, end)]));
        [begun, length] = [[], 0];
      }
      start = end + 1;
    }
    if (start < chunk.length && length < longestLine) begun.push(Buffer.from(chunk.subarray(start)));
    length += chunk.length - start;
  }
  if (length > 0) yield Buffer.concat(begun).toString();
}

/** The same as `toString`, which takes nearly as long as parsing the JSON does. */
function decode(line: Buffer): string {
  if (isAscii(line)) return line.toString("latin1");
  return isUtf8(line) ? transcode(line, "utf8", "utf16le").toString("utf16le") : line.toString();
}

/** Each chunk is overwritten by the next. */
function* chunksOf(path: string, from: number, size: number): Generator<Buffer> {
  const file = openSync(path, "r");
  try {
    const buffer = Buffer.allocUnsafe(size);
    for (let position = from; ; ) {
      const length = readSync(file, buffer, 0, size, position);
      if (length === 0) return;
      position += length;
      yield buffer.subarray(0, length);
    }
  } finally {
    closeSync(file);
  }
}

function* unpacked(path: string): Generator<Buffer> {
  const ready: Buffer[] = [];
  const stream = new Decompress((data) => ready.push(Buffer.from(data)));
  // Small chunks, since a log can be a thousand times the size of its archive.
  for (const chunk of chunksOf(path, 0, 4096)) {
    stream.push(Uint8Array.from(chunk));
    yield* ready.splice(0);
  }
  stream.push(new Uint8Array(), true);
  yield* ready;
}
