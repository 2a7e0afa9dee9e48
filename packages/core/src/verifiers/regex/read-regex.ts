import { lazyPattern } from "../../text/pattern";
import { findMentions } from "../../wording/find-mentions";
import type { TaskText } from "../../wording/task-text";
import { distinctDemands } from "../distinct-demands";
import type { Demand } from "../verifier";
import { type RegexOptions, regexOptions } from "./regex-options";

// "Your answer must match the regex /^\d+$/"
const mustMatch = lazyPattern(
  String.raw`\b(?:answer|response|reply|output) (?:must|should|has to) (?<not>not )?match (?:the|this)(?: following)? (?:regexp?|regular expression|pattern):?`,
  "gi",
);
const written =
  /^\s{1,4}(?:`\/?(?<ticked>[^`\n]+?)\/?`|\/(?<slashed>(?:\\.|[^/\\\n])+)\/(?<flags>[im]{0,2})(?!\w))/;

export function readRegex(task: TaskText): Demand<RegexOptions>[] {
  if (!/match/i.test(task.instructions)) return [];
  return distinctDemands(
    findMentions(task, mustMatch()).map(({ range, groups, before, text }) => {
      const match = written.exec(task.text.slice(range[1], range[1] + 1010));
      const { ticked, slashed, flags = "" } = match?.groups ?? {};
      // In backticks, a "pattern" is as often a template such as `YYYY-MM-DD`.
      if (!match || (ticked && /pattern:?$/i.test(text)) || /\b(?:its|function|script)\b/i.test(before))
        return null;
      const { data } = regexOptions.safeParse({
        pattern: ticked ?? slashed,
        forbidden: groups.not !== undefined,
        ignoreCase: flags.includes("i"),
        multiline: flags.includes("m"),
      });
      return data ? { options: data, range: [range[0], range[1] + match[0].length] } : null;
    }),
  );
}
