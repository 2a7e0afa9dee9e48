import { InputError } from "@crosscheck/core/input-error";

const line = /^([\w!#$%&'*+.^`|~-]+):[ \t]*([!-~][ -~]*)$/;
/** What describes the request or its connection, and so is the adapter's to set. */
const reserved =
  /^(?:host|accept(?:-encoding)?|content-.*|transfer-encoding|connection|keep-alive|upgrade|expect|te|trailer|user-agent)$/;
const mostCharacters = 8000;

/** Reads `Name: value` lines. Undefined for none. Its errors start with `label`, and quote no value. */
export function readHeaders(text: string, label: string): Record<string, string> | undefined {
  if (text.length > mostCharacters) throw new InputError(`${label} must be at most 8,000 characters.`);
  const headers = new Map<string, string>();
  for (const [index, given] of text.split("\n").entries()) {
    if (given.trim() === "") continue;
    const [, written, value] = line.exec(given.trim()) ?? [];
    if (!written || !value)
      throw new InputError(
        `${label} must be written "Name: value" in ASCII, one a line. Line ${index + 1} is not.`,
      );
    const name = written.toLowerCase();
    if (reserved.test(name)) throw new InputError(`${label} may not set ${name}, which Crosscheck sets.`);
    if (headers.has(name)) throw new InputError(`${label} may set ${name} only once.`);
    headers.set(name, value);
  }
  return headers.size > 0 ? Object.fromEntries(headers) : undefined;
}
