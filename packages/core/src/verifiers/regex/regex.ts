import { excerpt } from "../../text/format";
import type { Range } from "../../text/range";
import type { Verifier } from "../verifier";
import { compilePattern } from "./compile-pattern";
import { matchJavaScript } from "./match-javascript";
import { readRegex } from "./read-regex";
import { type RegexOptions, regexOptions } from "./regex-options";

export const regex: Verifier<RegexOptions> = {
  id: "regex",
  title: "Regular expression",
  summary: "Requires or forbids a match for a pattern.",
  options: regexOptions,
  read: readRegex,
  exact: true,
  describe: ({ pattern, forbidden }) => `${forbidden ? "no" : "a"} match for /${excerpt(pattern, 80)}/`,
  describeNot: (options) => regex.describe({ ...options, forbidden: !options.forbidden }),
  slow: ({ javascript }) => javascript === true,
  verify({ deliverable: { text } }, options) {
    const { pattern, forbidden } = options;
    const range = firstMatch(text, options);
    const observed = range && excerpt(text.slice(...range), 60);
    const measured = observed === null ? "no match" : `"${observed}"`;
    const message = `Asked for ${regex.describe(options)}, gave ${measured}`;
    const found = { expected: pattern, observed, measured, message, range };
    if ((range !== null) !== forbidden) return { findings: [{ ...found, status: "passed" }] };
    const repair = forbidden
      ? `Remove ${measured} and anything else that matches the regular expression /${pattern}/.`
      : `Make the answer match the regular expression /${pattern}/.`;
    return { findings: [{ ...found, status: "failed", repair }] };
  },
};

function firstMatch(text: string, options: RegexOptions): Range | null {
  const { pattern, javascript, ignoreCase, multiline } = options;
  if (javascript)
    return matchJavaScript(new RegExp(pattern, (ignoreCase ? "i" : "") + (multiline ? "m" : "")), text);
  const start = text.length - text.trimStart().length;
  // One search only: finding every match can take quadratic time even in RE2.
  const matcher = compilePattern(pattern, options).matcher(text.trim().replaceAll("\r\n", "\n"));
  return matcher.find()
    ? [offsetIn(text, start, matcher.start()), offsetIn(text, start, matcher.end())]
    : null;
}

/** The offset that is `steps` characters after `start`, counting CRLF as one. */
function offsetIn(text: string, start: number, steps: number): number {
  let offset = start;
  for (let step = 0; step < steps; step++) offset += text.startsWith("\r\n", offset) ? 2 : 1;
  return offset;
}
