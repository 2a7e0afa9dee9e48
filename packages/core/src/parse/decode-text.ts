import { InputError } from "../input-error";

/** Bytes that are not text in the encoding that they were read in. */
export class EncodingError extends InputError {}

export interface Decoding {
  /** A label of the WHATWG Encoding Standard. By default, UTF-8. */
  encoding?: string;
  /** What to do about bytes that do not fit. */
  advice?: string;
}

const marks = { "utf-8": [0xef, 0xbb, 0xbf], "utf-16le": [0xff, 0xfe], "utf-16be": [0xfe, 0xff] };

/** The text in the encoding that its byte-order mark names, or else in the given one. Nothing is guessed. */
export function decodeText(
  bytes: Uint8Array,
  name: string,
  { encoding = "utf-8", advice = "Save it as plain text in UTF-8." }: Decoding = {},
): string {
  const marked = Object.entries(marks).find(([, mark]) => mark.every((byte, at) => bytes[at] === byte));
  const label = marked?.[0] ?? encoding;
  const lineOf = (text: string, sought: string): number =>
    text.slice(0, text.indexOf(sought)).split(/\r\n?|\n/).length;
  let text: string;
  try {
    text = decode(bytes, label, true);
  } catch {
    const line = lineOf(decode(bytes, label, false), "\uFFFD");
    throw new EncodingError(`${name} is not ${label.toUpperCase()} text (line ${line}). ${advice}`);
  }
  if (text.startsWith("%PDF-")) throw new InputError(`${name} is not text. It is a PDF.`);
  if (text.slice(0, 8000).includes("\0"))
    throw new EncodingError(
      `${name} is not text (line ${lineOf(text, "\0")} holds a NUL character). ${advice}`,
    );
  return text;
}

/** Unless `fatal`, what does not fit becomes U+FFFD. */
export function decode(bytes: Uint8Array, encoding: string, fatal: boolean): string {
  const decoder = new TextDecoder(encoding, { fatal });
  // Some versions of Node read Windows-1252 as Latin-1, except in a stream.
  return decoder.decode(bytes, { stream: decoder.encoding === "windows-1252" });
}
