import { Composer } from "yaml";
import { yamlTokens } from "../../parse/yaml-tokens";
import type { SyntaxProblem } from "./syntax-problem";

export function yamlProblem(source: string): SyntaxProblem | null {
  const tokens = yamlTokens(source, () => new RangeError("The YAML is nested too deeply"));
  // Looking for repeated keys takes quadratic time, and examples repeat keys to show alternatives.
  for (const { errors } of [...new Composer({ uniqueKeys: false }).compose(tokens)]) {
    const [error] = errors;
    if (error?.code === "RESOURCE_EXHAUSTION") throw new RangeError(error.message);
    if (error) return { message: error.message.replace(/\.$/, ""), offset: error.pos[0] };
  }
  return null;
}
