// biome-ignore-all lint/correctness/noNodejsModules: Nothing else can stop a regular expression that is running.
import { createContext, Script } from "node:vm";
import type { Range } from "../../text/range";

const seconds = 2;
const search = new Script("pattern.exec(text)");
let scope: object | undefined;

/** The first match by JavaScript's own engine, which may backtrack without end. Throws when its time is up. */
export function matchJavaScript(pattern: RegExp, text: string): Range | null {
  scope ??= createContext();
  try {
    const context = Object.assign(scope, { pattern, text });
    const match: RegExpExecArray | null = search.runInContext(context, { timeout: seconds * 1000 });
    return match && [match.index, match.index + match[0].length];
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new Error(`the pattern took over ${seconds} seconds`);
  } finally {
    Object.assign(scope, { text: "" });
  }
}
