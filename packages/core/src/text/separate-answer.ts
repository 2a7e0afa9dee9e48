import { withoutEndTokens, withoutOpeningTokens } from "./special-tokens";
import { splitThinking } from "./split-thinking";
import { withoutTerminalCodes } from "./terminal-codes";

/**
 * Takes a reply out of what a model, its server or a terminal put around it. This is done once, when a draft is
 * made, so that every verifier, judge and page reads the same text and a finding's range points into it.
 * `asked` tells which marks are wanted in the answer.
 */
export function separateAnswer(
  output: string,
  asked: { task: string; system?: string | null } = { task: "" },
): { answer: string; thinking: string } {
  const prompt = `${asked.system ?? ""}\n${asked.task}`;
  // A soft hyphen shows as nothing, and would hide a word from every search.
  const shown = withoutTerminalCodes(output).replace(/\u00AD|^\u200B|\u200B(?=\s{0,4}$)/g, "");
  const { answer, thinking } = splitThinking(withoutOpeningTokens(shown, prompt), prompt);
  return { answer: withoutEndTokens(withoutOpeningTokens(answer, prompt), prompt), thinking };
}
