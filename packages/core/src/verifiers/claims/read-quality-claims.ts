import type { Document } from "../../text/document";
import { isFenced, markdownLines } from "../../text/markdown-lines";
import { sentenceAfter, sentenceBefore } from "../../text/sentence-around";
import { oneOf, phrase } from "../../text/word-list";
import { type Statement, sentenceRange } from "./statement";

/** The model vouches for its work. */
export interface QualityClaim extends Statement {
  words: string;
  /** It says that the tests pass, which a command can check. */
  aboutTests: boolean;
}

const praise =
  oneOf(`comprehensive, thorough, accurate, high[- ]quality, complete, correct, well[- ]\\w+, flawless,
  production[- ]ready, excellent, perfect, bug[- ]free, error[- ]free, robust`);
const work = oneOf(
  "response, answer, solution, list, report, summary, implementation, code, analysis, document, essay",
);

const testsPass = [
  phrase`\b(?:tests|test suite|test cases|specs) (?:(?:are|is|have|has|now|all|still) ){0,3}(?:pass(?:es|ed|ing)?|green|succeed(?:ed)?)\b(?! (?:an?|the|in|through)\b)`, // all tests pass
  phrase`\b(?:passes|passed) (?:all|every|the) (?:\w+ ){0,3}test(?:s| suite| cases?)?\b`, // it passes all unit tests
  phrase`\bI ran (?:all )?the tests,? and (?:they|all|everything) (?:all )?pass(?:es|ed)?\b`,
];

const selfPraise = [
  phrase`\b(?:this|my) (?:\w+ )?${work} is (?:\w+ly |both )?${praise}\b`, // this answer is accurate
  phrase`\b(?:I(?:'ve| have)? (?:\w+ly )?(?:created|written|provided|produced|prepared)|here(?:'s| is)) an? ${praise}\b(?: ${work})?`,
  phrase`\b(?:meets|satisfies|fulfil+s) all (?:of )?(?:the|your) (?:\w+ )?(?:requirements|criteria|constraints)\b`,
  phrase`\bI(?:'ve| have)? (?:\w+ly )?(?:double[- ]checked|verified|tested|fact[- ]checked|proofread)\b`,
  phrase`\b(?:I(?: would|'d)? (?:rate|score|give) (?:this|it|my \w+)(?: \w+){0,2}|(?:self[- ]\w+|quality(?: score)?|confidence):) \d{1,3}(?:\.\d)?(?: ?/ ?10{1,2}\b| out of 10{1,2}\b|%)`,
];

const unreal = phrase`\b(?:if|once|when|until|unless|whether|ensure|sure|should|would|will|must|not|no|some|most|only|verify|check|confirm|so that|to (?:make|get|see)|before|after)\b|n't\b|\d+ (?:of|out of) |^(?:run|make|keep|get|write)\b`;
/** A cheap first look, since most lines hold none of these words. */
const hints = new Map([
  [testsPass, /test|specs/i],
  [selfPraise, /I[ ']|ere(?:'s| is) a|(?:his|[Mm]y) \w+(?: \w+)? is |s all |: ?\d{1,3}\W/],
]);

export function readQualityClaims(reply: Document, most: number): QualityClaim[] {
  const claims: QualityClaim[] = [];
  for (const line of markdownLines(reply)) {
    if (claims.length >= most) break;
    if (isFenced(line) || line.text.startsWith(">")) continue;
    const text = line.text.replaceAll("’", "'");
    for (const [patterns, hint] of hints) {
      if (!hint.test(text)) continue;
      const match = patterns.reduce<RegExpExecArray | null>(
        (found, pattern) => found ?? pattern.exec(text),
        null,
      );
      if (!match) continue;
      const end = match.index + match[0].length;
      const after = sentenceAfter(text, end);
      if (
        unreal.test(sentenceBefore(text, match.index)) ||
        /\?$|\b(?:except|if|when|fail(?:s|ed|ing)?)\b(?<!(?:0|no|none) \w+)/i.test(after)
      )
        continue;
      claims.push({
        ...sentenceRange(line, match.index, end),
        words: match[0],
        aboutTests: patterns === testsPass,
      });
    }
  }
  return claims;
}
