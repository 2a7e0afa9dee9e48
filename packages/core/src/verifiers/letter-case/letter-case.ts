import { atLeastOnce, describeBounds, type Noun } from "../../text/bounds";
import { excerpt, plural } from "../../text/format";
import { matchRanges } from "../../text/match-ranges";
import { proseOf } from "../../text/prose";
import type { Range } from "../../text/range";
import { observeCount } from "../observe-count";
import { wholeForm } from "../proposable";
import type { Observation, Verifier } from "../verifier";
import { type LetterCaseOptions, letterCaseOptions } from "./letter-case-options";
import { readLetterCase } from "./read-letter-case";

const capitalWords: Noun = ["word in capitals", "words in capitals"];
const styles = {
  lower: { asked: "lower case only", wrong: /[\p{Lu}\p{Lt}]/u, fault: "with capitals" },
  upper: { asked: "capitals only", wrong: /\p{Ll}/u, fault: "with small letters" },
};

export const letterCase: Verifier<LetterCaseOptions> = {
  id: "letter-case",
  title: "Letter case",
  summary: "Requires lower case or capitals throughout, or counts the words in capitals.",
  options: letterCaseOptions,
  read: readLetterCase,
  proposals: (["lower", "upper"] as const).map((style) => ({
    name: `${style}case`,
    from: `${style}case`,
    hint: wholeForm,
    needs: [`${style}case`],
    excludes: ["ban", "starts", style === "lower" ? "uppercase" : "lowercase", "words"],
    options: () => ({ style }),
  })),
  describe: (options) =>
    options.style === "capital-words"
      ? describeBounds(atLeastOnce(options), capitalWords)
      : styles[options.style].asked,
  verify({ deliverable }, options) {
    // Code and addresses stop working when their case is changed.
    const text = proseOf(deliverable).replace(/https?:\/\/\S+|```\w+/g, (kept) => " ".repeat(kept.length));
    if (options.style !== "capital-words") return { findings: [observeCase(text, options.style)] };
    const found = wordsOf(text).filter((range) => {
      const word = text.slice(...range);
      // "I" and "A" are capitals by grammar, not for emphasis.
      return /\p{Lu}.*\p{Lu}/u.test(word) && !styles.upper.wrong.test(word);
    });
    return { findings: [observeCount(found, atLeastOnce(options), capitalWords)] };
  },
};

function wordsOf(text: string): Range[] {
  return matchRanges(text, /[\p{L}\p{M}][\p{L}\p{M}\p{N}-]*/gu);
}

function observeCase(text: string, style: keyof typeof styles): Observation {
  const { asked, wrong, fault } = styles[style];
  const faults = wordsOf(text).filter((range) => wrong.test(text.slice(...range)));
  const measured = `${faults.length === 0 ? "no words" : plural(faults.length, "word")} ${fault}`;
  const observation = {
    expected: style,
    observed: faults.length,
    measured,
    message: `Asked for ${asked}, gave ${measured}`,
  };
  const [range] = faults;
  if (!range) return { ...observation, status: "passed" };
  const example = excerpt(text.slice(...range), 30);
  const repair = `Write in ${asked}, names and headings included. You gave ${measured}, such as "${example}".`;
  return { ...observation, status: "failed", range, repair };
}
