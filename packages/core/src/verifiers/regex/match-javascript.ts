import { inTime } from "../../in-time";
import type { Range } from "../../text/range";

const seconds = 2;

/** The first match by JavaScript's own engine, which may backtrack without end. Throws when its time is up. */
export function matchJavaScript(pattern: RegExp, text: string): Range | null {
  try {
    const match = inTime(seconds * 1000, () => pattern.exec(text));
    return match && [match.index, match.index + match[0].length];
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new Error(`the pattern took over ${seconds} seconds`);
  }
}
