import { parse, TomlError } from "smol-toml";
import type { SyntaxProblem } from "../syntax/syntax-problem";

export function tomlProblem(text: string): SyntaxProblem | null {
  try {
    parse(text.replace(/^\uFEFF/, " "), { integersAsBigInt: "asNeeded" });
    return null;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const linesBefore = text.split("\n", error.line - 1);
    const offset = linesBefore.reduce((sum, line) => sum + line.length + 1, error.column - 1);
    return { message: error.message.split("\n")[0]?.replace("Invalid TOML document: ", "") ?? "", offset };
  }
}
