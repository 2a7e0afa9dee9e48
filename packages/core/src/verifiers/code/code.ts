import type { Block } from "../../text/document";
import { excerpt, plural } from "../../text/format";
import { matchRanges, trimRange } from "../../text/match-ranges";
import { everyBlock } from "../../text/prose";
import type { Range } from "../../text/range";
import {
  findSyntaxError,
  loadParser,
  type SyntaxLanguage,
  syntaxLanguageNames,
  syntaxLanguageOf,
} from "../syntax/find-syntax-error";
import type { SyntaxProblem } from "../syntax/syntax-problem";
import type { Evidence, Observation, Verifier } from "../verifier";
import { type CodeOptions, codeOptions } from "./code-options";
import { isElided, parseFragment } from "./parse-fragment";
import { readCode } from "./read-code";

/** Signs of code outside a fence. */
const codeLines = [
  /^[ \t]*(?:def|class|import|from|function|const|let|export|print|console)\b.{0,200}[(=:;]/m, // def main():
  /^[\w-]{1,40}:[ \t]*$/m, // services:
  /^[ \t]*[[{]/m, // {"id": 1}
];

export const code: Verifier<CodeOptions> = {
  id: "code",
  title: "Code that parses",
  summary: "Parses code blocks of JSON, YAML, JavaScript, TypeScript or Python. Nothing is run.",
  options: codeOptions,
  read: readCode,
  exact: true,
  failure: "Code",
  describe: ({ language }) => `${language === "any" ? "code" : syntaxLanguageNames[language]} that parses`,
  prepare: ({ language }) => language !== "any" && loadParser(language),
  verify: async (evidence, options) => ({ findings: [await observe(evidence, options)] }),
};

async function observe(evidence: Evidence, options: CodeOptions): Promise<Observation> {
  const { text } = evidence.deliverable;
  const asked = `Asked for ${code.describe(options)}`;
  const report = (status: Observation["status"], measured: string): Observation => {
    return {
      status,
      expected: options.language,
      observed: measured,
      measured,
      message: `${asked}, gave ${measured}`,
    };
  };
  const failed = (language: SyntaxLanguage, problem: SyntaxProblem, range: Range): Observation => ({
    ...report("failed", "a syntax error"),
    message: `${asked}, gave a syntax error (${excerpt(problem.message, 120)})`,
    range,
    repair: `The ${syntaxLanguageNames[language]} does not parse at "${excerpt(text.slice(...range), 80)}": ${problem.message}. Correct it.`,
  });

  const fileLanguage = syntaxLanguageOf(evidence.deliverablePath?.split(".").at(-1) ?? "");
  if (fileLanguage) {
    const problem = await findSyntaxError(fileLanguage, text);
    if (!problem) return report("passed", "a file that parses");
    return failed(fileLanguage, problem, lineAt(text, [0, text.length], lineNumber(text, problem.offset)));
  }

  const fences = everyBlock(evidence.deliverable.blocks).filter((block) => block.language !== undefined);
  let parsed = 0;
  let elided = 0;
  for (const block of fences) {
    const language = languageOf(block, options);
    if (!language || !block.text.trim()) continue;
    const problem = await parseFragment(language, block.text);
    if (!problem) parsed++;
    // A fence with no name may as well hold a command or its output.
    else if (block.language === "") continue;
    else if (isElided(block.text, problem.offset)) elided++;
    else
      return failed(
        language,
        problem,
        lineAt(text, block.range, 1 + lineNumber(block.text.trimEnd(), problem.offset)),
      );
  }
  if (parsed > 0) return report("passed", plural(parsed, "block that parses", "blocks that parse"));
  if (elided > 0) return report("warning", "only fragments with parts left out");

  const hasCode = codeLines.some((line) => line.test(text.trimStart()));
  const bare = options.language !== "any" && hasCode && fences.length === 0 ? options.language : null;
  if (bare && !(await parseFragment(bare, text))) return report("passed", "code that parses");
  if (hasCode || fences.length > 0)
    return report("inconclusive", "no code block that could be parsed as such");
  return { ...report("failed", "no code"), repair: "Give the code itself, in a fenced code block." };
}

function languageOf(block: Block, { language: wanted }: CodeOptions): SyntaxLanguage | null {
  if (block.language === "") return wanted === "any" ? null : wanted;
  const named = syntaxLanguageOf(block.language ?? "");
  if (wanted === "any" || named === wanted) return named;
  // Models label either as the other, and TypeScript's parser reads both.
  const scripts: unknown[] = ["javascript", "typescript"];
  return scripts.includes(wanted) && scripts.includes(named) ? "typescript" : null;
}

function lineNumber(source: string, offset: number): number {
  return source.slice(0, offset).match(/\r\n?|\n/g)?.length ?? 0;
}

/** The line of `within` that has this index. */
function lineAt(text: string, within: Range, index: number): Range {
  const breaks = matchRanges(text.slice(...within), /\r\n?|\n/g);
  const start = within[0] + (breaks[Math.min(index, breaks.length) - 1]?.[1] ?? 0);
  const end = breaks[index];
  return trimRange(text, [start, end ? within[0] + end[0] : within[1]]);
}
