import { anyOf } from "../../text/pattern";

interface Dialect {
  /** Finds comments and strings in one pass, since either may hold the other's marks. */
  inert: RegExp;
  /** A function with nothing in it. */
  hollow: RegExp;
  /** What looks like work and is only its frame. */
  frames: RegExp;
}

const quoted = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const parameters = String.raw`\((?:[^()]|\([^()]*\))*\)`;
const pythonHeader = String.raw`\bdef \w+[^(]*${parameters}[^:]*:`;

const dialects: Record<"python" | "script", Dialect> = {
  python: {
    inert: new RegExp(anyOf("#.*", '"""[^]*?"""', "'''[^]*?'''", quoted), "g"),
    // def main(): pass
    hollow: new RegExp(String.raw`${pythonHeader}\s*(?:"s"\s*)?(?:pass\b|\.{3})`),
    frames: new RegExp(
      anyOf(
        pythonHeader,
        String.raw`\bclass [^:]+:`,
        String.raw`\bif __name__[^:]+:`,
        String.raw`\bimport \(`,
      ),
      "g",
    ),
  },
  script: {
    inert: new RegExp(anyOf("^#!.*", "//.*", String.raw`/\*[^]*?\*/`, "`[^`]*`", quoted), "g"),
    // function main(): void {}
    hollow: /(?:\)(?::[^{=]+)?|=>)\s*\{\s*\}/,
    // function main(a = 1), and the "= (a)" of const f = (a) =>
    frames: new RegExp(
      anyOf(
        String.raw`\bfunction\b[^(]*${parameters}[^{]*`,
        String.raw`= *(?:async *)?(?:${parameters}|\w+) *(?==>)`,
      ),
      "g",
    ),
  },
};

const nothing = String.raw`(?:None|null|undefined|pass)\b|\{\s*\}|\[\s*\]|""|\.{3}|[;}]|$`;
const givesValue = String.raw`(?:=>?|:|\b(?:return|yield|assert|default)\b)(?![=>]|\s*(?:${nothing}))`;
const call = String.raw`[\w$\])]\(`;
// export * from "./a", and Python's from .a import b
const passesOn = String.raw`\bexport\b[^;]+\bfrom\b|\bfrom \.`;
const work = new RegExp(anyOf(givesValue, call, passesOn));

/**
 * Whether a few lines that parse call something or give something a value, and leave no function empty.
 * A bare word parses too, and so do a comment and `pass`.
 */
export function codeDoesSomething(source: string, language: keyof typeof dialects): boolean {
  const { inert, hollow, frames } = dialects[language];
  const code = source.replace(inert, (found) => {
    if (/^[#/]/.test(found)) return "";
    return /^["'`]+$/.test(found) ? '""' : '"s"';
  });
  return !hollow.test(code) && work.test(code.replace(frames, " "));
}
