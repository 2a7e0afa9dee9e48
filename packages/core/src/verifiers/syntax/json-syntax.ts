import type { SyntaxProblem } from "./syntax-problem";

export async function jsonProblem(source: string, mode: "json" | "jsonc"): Promise<SyntaxProblem | null> {
  try {
    JSON.parse(source);
    return null;
  } catch {
    // The engine's parser is fast, but its messages often have no position and differ between versions.
    const { parse } = await import("@humanwhocodes/momoa");
    try {
      parse(source, { mode, allowTrailingCommas: mode === "jsonc" });
      return mode === "jsonc" ? null : { message: "Invalid character in a string", offset: 0 };
    } catch (error) {
      if (error instanceof RangeError && mode === "json")
        return { message: "Unclosed or too deep", offset: 0 };
      if (!(error instanceof Error && "offset" in error)) throw error;
      const offset = Number(error.offset);
      const message = error.message
        .replace(/(?: found)?\.? \(\d+:\d+\)$/, "")
        // The parser names punctuation by its own token types, such as RBrace.
        .replace(/token (?:[LR]Brace|[LR]Bracket|Comma|Colon)$/, () => `"${source[offset]}"`);
      return { message, offset };
    }
  }
}
