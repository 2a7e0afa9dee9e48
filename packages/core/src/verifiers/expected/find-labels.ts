import { allMatches } from "../../text/all-matches";
import { escapePattern } from "../../text/pattern";
import type { Range } from "../../text/range";
import { oneOf, phrase } from "../../text/word-list";
import { type Label, labelKey } from "./known-labels";
import { statementRanges } from "./statements";

/** A label where an answer names it, with the words of its sentence on either side, less quotes and emphasis. */
export interface Mention {
  label: Label;
  range: Range;
  statement: number;
  before: string;
  after: string;
  denied: boolean;
}

const denies = phrase`(?:\b${oneOf("not, no, never, neither, nor, hardly, nothing, cannot, rather than, instead of, far from, anything but, unlike, less, rules? out, doubt")}\b|n't)(?:(?!\b(?:but|so|and|because|therefore|only)\b)[^,;:.—–]){0,40}$|\bnon-?$`;
const rejected = phrase`^(?: \w+)? (?:is|would be|are) ?${oneOf("not, n't, wrong, incorrect, false, too, ruled out, tempting, unlikely")}\b|^\? no\b|^: no\b`;

/** "No" and "A" are ordinary words too, so they count only where they stand apart. */
function isMeant(written: string, before: string, after: string): boolean {
  if (/^(?:yes|no)$/i.test(written))
    return /^(?:\s*$| ?[^\w\s]| (?:or|and|because)\b)/.test(after) && !/^-\w/.test(after);
  if (!/^[a-z]$/i.test(written)) return true;
  if (/^(?:['’-]\w|\.\w)/.test(after) || /\w['’.-]$/.test(before)) return false;
  if (/[a-z]/.test(written)) return /^(?:\)|\.?$)/.test(after);
  return !/[AI]/.test(written) || !/^ (?!is\b|or\b|and\b|because\b)\p{L}/u.test(after);
}

export function findLabels(text: string, labels: Label[]): Mention[] {
  const forms = labels.flatMap(({ forms }) => forms).sort((a, b) => b.length - a.length);
  const escaped = forms.map((form) => escapePattern(form).replaceAll(" ", "[ _-]"));
  const edge = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]`;
  const pattern = new RegExp(`(?<!${edge})(?:${escaped.join("|")})(?!${edge}|[+#])`, "giu");
  const bare = (words: string): string =>
    words.replaceAll("’", "'").replace(/[*_`"“”]|(?<!\w)'|'(?!\w)/g, "");

  return statementRanges(text).flatMap(([start, end], statement) =>
    allMatches(text.slice(start, end), pattern).flatMap(({ 0: written, index }): Mention[] => {
      const range: Range = [start + index, start + index + written.length];
      const before = bare(text.slice(Math.max(start, range[0] - 200), range[0]));
      const after = bare(text.slice(range[1], Math.min(end, range[1] + 200)));
      const key = labelKey(written);
      const label = labels.find(({ forms }) => forms.includes(key));
      if (!label || !isMeant(written, before, after)) return [];
      const denied =
        denies.test(before.replace(/\bno doubt\b/i, "")) || rejected.test(after.replace(/^\)/, ""));
      // "It isn't spam" gives the label "not spam".
      const opposite = denied && labels.find(({ forms }) => forms.includes(`not ${key}`));
      return [
        {
          label: opposite || label,
          range,
          statement,
          before: opposite ? "it is " : before,
          after,
          denied: denied && !opposite,
        },
      ];
    }),
  );
}
