import { atLeastOnce, describeBounds, type Noun } from "../../text/bounds";
import { excerpt } from "../../text/format";
import { matchRanges } from "../../text/match-ranges";
import { escapePattern } from "../../text/pattern";
import type { Range } from "../../text/range";
import { observeCount } from "../observe-count";
import { ofPart } from "../proposable";
import type { Verifier } from "../verifier";
import { type KeywordsOptions, keywordsOptions } from "./keywords-options";
import { readKeywords } from "./read-keywords";

const hint = "the quoted words must, or must not, be used";

export const keywords: Verifier<KeywordsOptions> = {
  id: "keywords",
  title: "Words and phrases",
  summary: "Requires, forbids or counts words and phrases.",
  options: keywordsOptions,
  read: readKeywords,
  proposals: [
    {
      name: "uses-terms",
      from: "terms",
      hint,
      needs: ["term", "use"],
      excludes: ["ban", "or", "starts", "ends", ...ofPart],
      counted: true,
      options: ({ terms }, times) => ({ terms, ...times }),
    },
    {
      name: "avoids-terms",
      from: "terms",
      hint,
      needs: ["term", "use", "ban"],
      excludes: ["starts", "ends", "times", ...ofPart],
      options: ({ terms }) => ({ terms, max: 0 }),
    },
  ],
  describe(options) {
    const joint = options.together || options.max === 0 ? " or " : " and of ";
    return describeBounds(atLeastOnce(options), usesOf(options.terms, joint));
  },
  verify({ deliverable: { text } }, options) {
    const groups = options.together ? [options.terms] : options.terms.map((term) => [term]);
    const findings = groups.map((terms) => {
      const found = terms.flatMap((term) => findTerm(text, term, options)).sort((a, b) => a[0] - b[0]);
      return observeCount(found, atLeastOnce(options), usesOf(terms, " or "));
    });
    return { findings };
  },
};

function usesOf(terms: string[], joint: string): Noun {
  const named = terms.slice(0, 5).map((term) => `"${excerpt(term, 40)}"`);
  if (terms.length > named.length) named.push(`${terms.length - named.length} more`);
  return [`use of ${named.join(joint)}`, `uses of ${named.join(joint)}`];
}

const endings = "(?:s|es|d|ed|ing|er|ers|ly|ful)?";
// Scripts written without spaces have no word boundary to look for.
const spacedLetter = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}]/u;

function findTerm(text: string, term: string, { inflected, matchCase }: KeywordsOptions): Range[] {
  // An accent may be part of its letter or follow it.
  const spellings = new Set([term.normalize("NFC"), term.normalize("NFD")]);
  const source = `(?:${[...spellings].map(escapePattern).join("|")})`
    .replace(/\s+/g, "\\s+")
    .replace(/['’]/g, "['’]")
    // Inside a word, an en dash is written for a hyphen.
    .replace(/(?<=\w)[-–](?=\w)/g, "[-–]");
  const joins = (inside = "", outside = ""): boolean =>
    spacedLetter.test(inside) && spacedLetter.test(outside);
  const suffix = inflected && /[a-z]$/i.test(term) ? `${endings}(?![a-z])` : "";
  return matchRanges(text, new RegExp(source + suffix, matchCase ? "gu" : "giu")).filter(
    ([start, end]) => !joins(text[start], text[start - 1]) && !joins(text[end - 1], text[end]),
  );
}
