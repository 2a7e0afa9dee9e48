import { allMatches } from "../text/all-matches";
import { cardinal } from "../text/cardinal";
import type { Range } from "../text/range";
import { oneOf } from "../text/word-list";
import { languageNames } from "../wording/languages";

/**
 * Words that show a clause to demand something measurable, by subject. They tell that there is a demand and
 * never what it is, so one too many costs a pass and never fails an answer. A check accounts for a subject
 * when its own description has a word of it.
 */
const subjects = {
  quantity: `${cardinal}, zero, twice, thrice, (?<!at )once, half, a (?:single|pair|couple), \\d\\w*`,
  ban: `no, (?<=^|\\b(?:do|does|must|should|shall|may|can|will|to|are|is|but) )not(?! forget| only| need| have to), never, none, nobody, nothing, nowhere, neither, nor, without, \\w+n't(?! forget| need| have to| know), dont, cannot, avoid\\w*, refrain,
    exclud\\w+, omit\\w*, remov\\w+, skip, forbid\\w*, prohibit\\w*, bann?(?:ed)?, off.limits, \\w+-free, free of, except, at most,
    (?:leave|left|keep) (?:\\w+ ){0,3}out, steer clear, instead of`,
  limit: `at (?:least|most), (?:more|less|fewer|longer|shorter) than, (?:max|min)(?:imum)?, limit\\w*, exceed\\w*, up to,
    exactly, precisely, exact, length, total\\w*`,
  duty: `must, shall, (?:has|have|needs|ought) to, required?, mandatory, always,
    strictly, (?<=(?:is|are|not|be) )(?:allowed|permitted)`,
  only: "only, solely, purely, exclusively, nothing (?:but|else), entirely, throughout, just(?= (?:the|an?|yes|one)\\b)",
  each: "each(?! (?:\\w+ ){0,3}separated| other), every, per, apiece",
  all: "all(?! (?:about|over|right)), everything, everywhere",
  order: `(?<!(?:in|an|their|your|my|our|his|her) )order(?:ed|ing)?(?! (?:number|status|id)), in order(?! to), sort(?:ed|ing)?(?! of), rank(?:ed|ing)?, arranged?, alphabeti\\w+, chronolog\\w+,
    (?:a|de)scending, (?:in|de)creasing(?:ly)?, revers\\w+, backwards?, sequen\\w+, alternat(?:e|es|ing|ely), taking turns,
    \\w+est (?:\\w+ )?(?:first|last|to \\w+est), (?:most|least) \\w+ (?:first|last|to), a to z, a-z, count(?:ing)? ?down`,
  position: `(?:first|second|third|fourth|fifth|\\w{3,9}th|last|final|opening|closing|middle|penultimate|previous|next|odd|even|other)
    (?:\\w+ )?(?:word|letter|line|sentence|paragraph|item|bullet|character|one|entry|step|stanza|row|column|point)s?,
    consecutive\\w*, in a row, adjacent, followed by, preceded by, (?:comes?|goes|go) (?:first|last|before|after), position`,
  edge: `(?:start|beginn?|open|end|finish|clos|conclud|lead)(?:e|e?s|ing|ed)?(?= (?:\\S+ ){0,5}?with\\b| (?:on|in|by)\\b), (?:at|to) the (?:very )?(?:start|beginning|end|top|bottom),
    prefix\\w*, suffix\\w*, sign(?:s|ed)? off`,
  comparison: `same, identical, equal\\w*, as (?:many|long|much), longer, shorter, fewer, ratio, proportion, percent\\w*, add up, sums? (?:up )?to,
    match(?:es|ing)?(?! (?:\\w+ ){0,3}schema), mirror\\w*, symmetr\\w+, progressively`,
  repetition:
    "repeat\\w*, repetition, unique(?! to), duplicates?, reus\\w+, verbatim, word for word, echo, restate, a different",
  word: "words?, keywords?, phrases?, the terms?(?! of| and), (?<=\\d |no )uses? of",
  letter: `letters(?! to), letter(?= \\w\\b(?! \\w)| ["']), (?<=-|(?:double|same|that|one|single|each|every|the|no|any) )letter(?! (?:to|should|must|from|with|short)), characters(?! (?:are|named|who)), vowels?, consonants?,
    alphabet, initials?, spell\\w*, spelt, digits?, numerals?, symbols?, ascii, accents?`,
  wordplay: `alliterat\\w+, acrostic\\w*, palindrom\\w+, anagram\\w*, lipogram\\w*, pangram\\w*, \\w*syllab\\w+, rhym\\w+, iambic, (?:pent|tetr|hex)ameter,
    pig latin, morse, cipher\\w*, leet\\w*, acronyms?, abbreviat\\w+, homophones?`,
  verse:
    "sonnets?, haikus?, tankas?, limericks?, villanelles?, quatrains?, couplets?, tercets?, cinquains?, sestinas?, drabbles?",
  grammar: `(?:past|present|future|perfect|same) tense, (?:first|second|third|1st|2nd|3rd).person, passive(?= voice|s|$), active voice, imperatives?, verbs?, nouns?, pronouns?,
    adjectives?, adverbs?, prepositions?, conjunctions?, contractions?, plurals?, singular, gerunds?, superlatives?, (?:be|as|with) (?:an? )?questions?`,
  sentence: "sentences?, clauses?",
  paragraph: "paragraphs?, stanzas?, verses?, lines?, one.liner, new ?lines?",
  spacing: "indent\\w*, whitespace, spaces, tabs, (?:left|right|cent\\w+).align\\w*, aligned, padded",
  section: "sections?, parts, head(?:ing|er)s?, subheadings?, separat\\w+, divid\\w+, delimit\\w+",
  list: "bullet\\w*",
  layout:
    "numbered, numbering, number (?:them|the|each), nest\\w+, sub-?(?:items?|points?|bullets?), check ?box\\w*, checklist",
  table: "tables?, columns?, rows?, cells?",
  case: "(?:lower|upper|title|sentence|camel|snake|kebab|pascal|mixed)[-_ ]?cased?, (?<!the )capitals?(?= letters?| only|$|[.,]), capitali[sz]\\w+, (?:all.)?caps",
  punctuation: `punctuat\\w+, commas?, (?:semi-?)?colons?, periods?(?! of), full stops?, (?:exclamation|question) (?:mark|point)s?, dash(?:es)?, hyphen\\w*,
    apostrophes?, ellips[ie]s, slash(?:es)?, pipes?, underscores?`,
  enclosure:
    "bracket\\w*, parenthes[ie]s, braces, backticks, quot(?:es|ed|ation)\\w*, wrap\\w*, enclos\\w+, surround\\w*",
  markup:
    "markdowns?, bold\\w*, italic\\w*, underlin\\w+, highlight\\w*, strikethrough, asterisks?, blockquotes?, code (?:block|fence)s?, plain text, latex",
  mark: "emojis?, emoticons?, hashtags?, titled?, post ?scripts?, placeholders?, footnotes?, links?, urls?, cit(?:e|ations?), timestamps?",
  data: 'json\\w*, yaml, xml, html, csv, tsv, toml, schema, keys(?! to), (?:key|field)(?= "| names?| called| named|$), fields(?! of), arrays?, regex',
  members: "(?<=json(?: object)? )(?:with|containing) (?:the |their |its )?\\w+(?=,| and )",
  format: "format\\w*, pattern, notation, layout, [xy]{2,4}[-/]\\w+, [md]{2}[-/:]\\w+, hh:\\w+, iso",
  sample:
    "(?:following|this|exact) (?:format|template|structure), (?:format|template|structure) (?:below|above)",
  figure: `prime(?! minister| time), decimals?, round(?:ed)? (?:to|up|down), significant figures, fractions?, integers?, (?:whole|prime|even|odd|all|the) numbers, numbers (?:as|in|written),
    units?, metric, imperial, celsius, fahrenheit, kelvin, binary, hex\\w*, \\d+.hour, currency`,
  choice:
    "yes or no, yes/no, true or false, true/false, one of (?:the|these), (?:choose|pick|select) (?:from|between), (?:answer|reply|respond) with",
  language: `(?<!\\b(?:formal|informal|simple|plain|professional|casual) )languages?, bilingual, translat\\w+,
    in(?:to)? (?:${languageNames.join("|").toLowerCase()})(?=$|\\W\\W|\\W$| (?:only|and|about|for|on|with|using|please)\\b)`,
  content:
    "include[sd]?(?! an? | (?:\\w+ ){0,2}\\w+s\\b), mention\\w*, contain\\w*, appear\\w*, occur\\w*, incorporat\\w+",
  file: "(?:save|store|export)\\w{0,3} (?:\\S+ ){0,3}?(?:to|as|in|into), files?",
} as const;

export type Subject = keyof typeof subjects;

/** Subjects that hardly come up but as a demand, so that they count wherever they stand. */
export const unmistakable: ReadonlySet<Subject> = new Set([
  "wordplay",
  "verse",
  "grammar",
  "spacing",
  "case",
]);

export interface Cue {
  subject: Subject;
  words: string;
  range: Range;
}

let patterns: [Subject, RegExp][] | undefined;

export function findCues(text: string): Cue[] {
  patterns ??= Object.entries(subjects).map(([subject, words]) => [
    subject as Subject,
    new RegExp(`\\b${oneOf(words.replace(/(?<!,)\n\s+/g, " "))}(?![a-z])`, "g"),
  ]);
  // Patterns that ignore case take several times as long to compile.
  const lower = text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
  return patterns.flatMap(([subject, pattern]) =>
    allMatches(lower, pattern).map(
      ({ 0: words, index }): Cue => ({ subject, words, range: [index, index + words.length] }),
    ),
  );
}
