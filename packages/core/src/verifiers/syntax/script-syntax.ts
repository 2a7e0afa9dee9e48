import { type ParserPlugin, parse } from "@babel/parser";
import type { SyntaxProblem } from "./syntax-problem";

// `<T>value` is a cast in TypeScript and a tag in TSX, so both readings are tried.
const dialects: Record<"javascript" | "typescript", ParserPlugin[][]> = {
  javascript: [["jsx", "decorators-legacy"]],
  typescript: [
    ["typescript", "decorators-legacy"],
    ["typescript", "jsx", "decorators-legacy"],
  ],
};

export function scriptProblem(source: string, language: "javascript" | "typescript"): SyntaxProblem | null {
  let furthest: SyntaxProblem | null = null;
  for (const plugins of dialects[language]) {
    const problem = attempt(source, plugins);
    if (!problem) return null;
    if (!furthest || problem.offset > furthest.offset) furthest = problem;
  }
  return furthest;
}

function attempt(source: string, plugins: ParserPlugin[]): SyntaxProblem | null {
  try {
    parse(source, {
      plugins,
      sourceType: "unambiguous",
      attachComment: false,
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
      allowSuperOutsideMethod: true,
      allowUndeclaredExports: true,
    });
    return null;
  } catch (error) {
    if (!(error instanceof SyntaxError && "pos" in error)) throw error;
    return { message: error.message.replace(/\.? \(\d+:\d+\)$/, ""), offset: Number(error.pos) };
  }
}
