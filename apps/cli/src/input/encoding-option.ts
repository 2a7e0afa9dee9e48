import { InvalidArgumentError, Option } from "commander";

export function encodingOption(): Option {
  return new Option(
    "--encoding <name>",
    "the encoding of the files that are not UTF-8: windows-1252, shift_jis",
  ).argParser((name) => {
    try {
      return new TextDecoder(name).encoding;
    } catch {
      throw new InvalidArgumentError(
        "Give a name such as windows-1252, windows-1250, windows-1254, macintosh, shift_jis or utf-16le.",
      );
    }
  });
}
