import { expect, it } from "vitest";
import { decodeText, EncodingError } from "./decode-text";

it.each([
  ["windows-1252", "\x93caf\xe9\x94 \x80", "“café” €"],
  ["windows-1250", "\xa3\xf3d\x9f", "Łódź"],
  ["windows-1254", "\xddzmir'de \xfei\xfe", "İzmir'de şiş"],
  ["macintosh", "caf\x8e", "café"],
  ["shift_jis", "\x82\xa8\x92\x83", "お茶"],
  ["utf-16le", "h\0i\0", "hi"],
])("reads %s only when it is named", (encoding, written, text) => {
  const bytes = Buffer.from(written, "latin1");
  expect(decodeText(bytes, "f", { encoding })).toBe(text);
  expect(() => decodeText(bytes, "f")).toThrow(EncodingError);
});

it.each(["utf8", "utf16le"] as const)("puts the byte-order mark of %s before a named encoding", (marked) => {
  expect(decodeText(Buffer.from("\uFEFFŁódź", marked), "f", { encoding: "windows-1250" })).toBe("Łódź");
});
