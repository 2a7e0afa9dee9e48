import { RE2JS } from "re2js";

/** Matching takes time in proportion to the text's length times this. */
const largestProgram = 2000;

/** Compiles a JavaScript pattern for RE2, which never backtracks. Throws for one that RE2 cannot run. */
export function compilePattern(pattern: string, { ignoreCase = false, multiline = false } = {}): RE2JS {
  const flags = (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0) | (multiline ? RE2JS.MULTILINE : 0);
  if (/(?<!\\)(?:\\\\)*(?:\\[1-9]|\\k<|\(\?<?[=!])/.test(pattern)) {
    throw new Error(
      "lookaround and backreferences cannot be matched in linear time, so they need the option javascript",
    );
  }
  const compiled = RE2JS.compile(RE2JS.translateRegExp(pattern), flags);
  if (compiled.programSize() > largestProgram) throw new Error("it is too large; use smaller repeat counts");
  return compiled;
}
