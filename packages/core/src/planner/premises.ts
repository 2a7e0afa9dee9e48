import type { Range } from "../text/range";
import { oneOf, phrase } from "../text/word-list";
import type { Cue, Subject } from "./cues";

/** These are as common in a description as in a demand: "a cover letter for a nurse who never sleeps". */
const descriptive: Subject[] = [
  "ban",
  "duty",
  "only",
  "each",
  "all",
  "comparison",
  "content",
  "file",
  "language",
];
/** These too say nothing of the answer's form where they stand in its topic: "a poem about 2 cats". */
const topical: Subject[] = [
  ...descriptive,
  "quantity",
  "limit",
  "figure",
  "order",
  "repetition",
  "data",
  "table",
  "mark",
];

const stretches: [opens: RegExp, silences: Subject[]][] = [
  [
    phrase`\b${oneOf("about, regarding, concerning, why, how, whether, explaining, describing, titled, called, named, on(?! (?:each|every|its|their|a new|separate|one))")}\b`,
    topical,
  ],
  [
    phrase`^\W{0,8}${oneOf("what, which, who, why, how, when, where, is, are, do(?! not), does, did, if, should, can(?! you)")}\b`,
    topical,
  ],
  [
    phrase`\b${oneOf("who, whom, when, for(?! (?:each|every|all)), that(?= (?:an?|the|i|we|you|is|are|was|has|lets|will|can|\\w+s) )")}\b`,
    descriptive,
  ],
];
const closes = /[,:(]| (?:without|using|so|with (?:only|exactly|at|each)|in (?:only|exactly|\d)|where)\b|$/i;

const namesBefore = phrase`(?:\b${oneOf("for, about, aged?, my, our, his, her, their, this, these, those, version, chapter, grade, year, the, point, bullet, section, part, paragraph, step, day")} (?:an? |the |my )?|[$€£#.:/+=] ?|[a-z]-)$`;
/** "for shop 12", and not "at most 12". */
const labelBefore = phrase`\b(?:for|in|on|of|at|from|about) (?!most|least|total)[a-z]+ (?:number |no\. )?$`;
const namesAfter = phrase`^(?:[- ]${oneOf("years?, months?, weeks?, days?, hours?, minutes?, people, dollars?, [ap]m, kids?, children, friends?, new ?lines, line breaks, asterisks?")}\b|[.:/+=]\d|[°%])`;

/** The cues that are about the answer, and not part of its topic or of a question's premises. */
export function withoutPremises(words: string, cues: Cue[], namesWork: boolean): Cue[] {
  const silent = stretches.flatMap(([opens, subjects]) => {
    const from = words.search(opens);
    return from < 0 ? [] : { from, to: from + words.slice(from).search(closes), subjects };
  });
  const countsForm = ([, end]: Range): boolean =>
    /^[- ](?:word|letter|line|sentence|syllable|paragraph)s?\b/i.test(words.slice(end, end + 12));
  const open = cues.filter(
    ({ subject, range }) =>
      !(
        subject === "quantity" &&
        (isName(words, range) || (namesWork && !countsForm(range) && describes(words, range)))
      ) &&
      (countsForm(range) ||
        !silent.some(
          ({ from, to, subjects }) => from <= range[0] && range[0] < to && subjects.includes(subject),
        )),
  );
  return open.every(({ range }) => namesText(words, range)) ? [] : open;
}

const describing = phrase`\b(?<!\b(?:list|set|total|minimum|maximum|up) )${oneOf("of, from, to, by, at(?! least| most), that, who, for, about, as")} `;
const counting = phrase`\b${oneOf("with, in, into, using, containing, including, includes, contains, least, most, than, exactly, only, under, over, within, give, list, add, use")} $`;

/** In the clause that names the work, a number after its object tells of the topic: "a speech for a team that lost 22 matches". */
function describes(words: string, [from]: Range): boolean {
  const before = words.slice(0, from);
  return describing.test(before) && !counting.test(before) && !before.includes(",");
}

/** "Rewrite the following sentence" and "Write a paragraph" ask nothing of the answer's form. */
function namesText(words: string, [from, to]: Range): boolean {
  const before = words.slice(Math.max(0, from - 12), from);
  const unit = /^(?:sentence|paragraph|phrase|word|title)(s?)$/i.exec(words.slice(from, to));
  return (
    unit !== null &&
    (unit[1] === "" || /\b(?:following|these) $/i.test(before)) &&
    !/^(?:word|phrase) "/i.test(words.slice(from, to + 2))
  );
}

/** A number that counts nothing in the answer: a year, an age, a price, a model's name. */
function isName(words: string, [from, to]: Range): boolean {
  return (
    (/(?:^|\()$/.test(words.slice(Math.max(0, from - 1), from)) &&
      /^\d+[.)]?(?:$|(?<=[.)]) )/.test(words.slice(from, to + 2))) ||
    /^(?:1[5-9]|20)\d\d$|^\d+(?!k$|x$)[a-z]/i.test(words.slice(from, to)) ||
    (/^\d+(?:$|[.,?])/.test(words.slice(from, to + 1)) &&
      labelBefore.test(words.slice(Math.max(0, from - 30), from))) ||
    /\b[A-Z]{2,6} $/.test(words.slice(Math.max(0, from - 8), from)) ||
    /\b(?:recommend|pick|choose|which|no|any|some) one\b(?! of)/i.test(
      words.slice(Math.max(0, from - 11), to + 3),
    ) ||
    namesBefore.test(words.slice(Math.max(0, from - 20), from)) ||
    namesAfter.test(words.slice(to, to + 12))
  );
}
