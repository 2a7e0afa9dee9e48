import { findSyntaxError, type SyntaxLanguage } from "../syntax/find-syntax-error";
import type { SyntaxProblem } from "../syntax/syntax-problem";

type Completion = (source: string) => string;

const scriptCompletions: Completion[] = [
  (source) => `class Outer {\n${source}\n}`, // a method
  (source) => `({\n${source}\n})`, // properties
  (source) => `(\n${source}\n)`, // an object
  (source) => (/^\s*</.test(source) ? `<>\n${source}\n</>` : source), // sibling tags
  (source) => `switch (0) {\n${source}\n}`, // cases
];

/** Ways in which a block can be a sound excerpt from a larger file. */
const completions: Record<SyntaxLanguage, Completion[]> = {
  json: [(source) => `{${source}}`],
  jsonc: [(source) => `{${source}}`],
  yaml: [],
  javascript: scriptCompletions,
  typescript: scriptCompletions,
  python: [
    (source) => `if True:\n${source}`, // an indented body
    (source) => `if True:\n  pass\n${source}`, // an else branch
    (source) => source.replace(/^[ \t]*(?:[!%]|pip3? install ).*$/gm, (line) => " ".repeat(line.length)), // notebook commands
  ],
};

/** Like `findSyntaxError`, for a block that may be only part of a file. */
export async function parseFragment(language: SyntaxLanguage, source: string): Promise<SyntaxProblem | null> {
  let furthest = await findSyntaxError(language, source);
  if (!furthest || furthest.misplaced) return null;
  for (const complete of completions[language]) {
    const whole = complete(source);
    const problem = await findSyntaxError(language, whole);
    if (!problem || problem.misplaced) return null;
    // An excerpt read as a whole file breaks at its start. The reading that gets furthest finds the mistake.
    const offset: number = problem.offset - Math.max(0, whole.indexOf(source));
    if (offset > furthest.offset && offset < source.length) furthest = { ...problem, offset };
  }
  return furthest;
}

const elisions = [
  /(?:^|[\s,([{])(?:\.{3}|…)[ \t]*(?:$|[,)\]}]|[ \t]\w)/m, // [1, 2, ...]
  /(?:#|\/\/|\/\*)[^\n]{0,80}(?:\.{3}|…|\b(?:your|rest of|here|existing|remaining|TODO)\b)/i, // # your code here
  /[\s=(]<[a-z][\w -]{1,40}>[ \t]*(?:$|[,;)])/im, // port = <your port>
  /^[ \t]*>>> /m, // an interactive session
  /\{\{|\{%/, // a template
];

/** Whether something near a syntax error shows that the block was never meant to be whole. */
export function isElided(source: string, offset: number): boolean {
  const near = source.slice(Math.max(0, offset - 300), offset + 100);
  return elisions.some((elision) => elision.test(near));
}
