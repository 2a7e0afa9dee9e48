import { allMatches } from "../text/all-matches";
import { cardinal } from "../text/cardinal";
import type { Range } from "../text/range";
import { oneOf } from "../text/word-list";

/**
 * Words that show a clause to demand something measurable, by subject. They tell that there is a demand and
 * never what it is, so one too many costs a pass and never fails an answer. A check accounts for a subject
 * when its own description has a word of it.
 */
const subjects = {
  quantity: `${cardinal}, zero, twice, thrice, (?<!at )once, half, a (?:single|pair|couple), \\d\\w*`,
  ban: `no, not, never, none, nobody, nothing, nowhere, neither, nor, without, \\w+n't, dont, cannot, avoid\\w*, refrain,
    exclud\\w+, omit\\w*, remov\\w+, skip, forbid\\w*, prohibit\\w*, bann?(?:ed)?, off.limits, \\w+-free, free of, except, at most,
    (?:leave|left|keep) (?:\\w+ ){0,3}out, steer clear, instead of, rather than`,
  limit: `at (?:least|most), (?:more|less|fewer|longer|shorter) than, (?:max|min)(?:imum)?, limit\\w*, exceed\\w*, up to,
    exactly, precisely, exact, length, total\\w*`,
  duty: `must, should, shall, (?:has|have|needs?|is|are|ought) to, required?, requirements?, mandatory, ensure, make sure,
    be sure, always, strictly, rules?, constraints?, allowed, permitted`,
  only: "only, solely, purely, exclusively, nothing (?:but|else), entirely, throughout, just(?= (?:the|an?|yes|one)\\b)",
  each: "each, every, per, apiece, all(?! (?:about|over|right)), both, either, everything, everywhere",
  order: `(?<!in )order(?:ed|ing)?, in order(?! to), sort(?:ed|ing)?(?! of), rank(?:ed|ing)?, arranged?, alphabeti\\w+, chronolog\\w+,
    (?:a|de)scending, (?:in|de)creasing(?:ly)?, revers\\w+, backwards?, sequen\\w+, alternat(?:e|es|ing|ely), taking turns,
    \\w+est (?:\\w+ )?(?:first|last|to \\w+est), (?:most|least) \\w+ (?:first|last|to), a to z, a-z, count(?:ing)? ?down`,
  position: `(?:first|second|third|fourth|fifth|\\w{3,9}th|last|final|opening|closing|middle|penultimate|previous|next|odd|even|other)
    (?:\\w+ )?(?:word|letter|line|sentence|paragraph|item|bullet|character|one|entry|step|stanza|row|column|point)s?,
    consecutive\\w*, in a row, adjacent, followed by, preceded by, (?:comes?|goes|go) (?:first|last|before|after), position`,
  edge: `(?:start|begin|open|end|finish|clos|conclud|lead)\\w{0,4} (?:\\S+ ){0,5}?(?:with|on|in|by), (?:at|to) the (?:very )?(?:start|beginning|end|top|bottom),
    prefix\\w*, suffix\\w*, sign(?:s|ed)? off`,
  comparison: `same, identical, equal\\w*, as (?:many|long|much), longer, shorter, fewer, ratio, proportion, percent\\w*, add up, sums? (?:up )?to,
    match(?:es|ing)?, mirror\\w*, symmetr\\w+, progressively`,
  repetition:
    "repeat\\w*, repetition, unique, duplicates?, reus\\w+, verbatim, word for word, echo, restate, a different",
  word: "words?, keywords?, phrases?, terms?(?! of| and), uses? of",
  letter: `(?<!(?:\\ban?|cover|this|my|love|resignation|formal|business) )letters?, characters?(?! (?:is|named|who)), vowels?, consonants?,
    alphabet, initials?, spell\\w*, spelt, digits?, numerals?, symbols?, ascii, accents?`,
  wordplay: `alliterat\\w+, acrostic\\w*, palindrom\\w+, anagram\\w*, lipogram\\w*, pangram\\w*, \\w*syllab\\w+, rhym\\w+, meter, metre, iambic, \\w+ameter,
    scheme, pig latin, morse, cipher\\w*, leet\\w*, acronyms?, abbreviat\\w+, homophones?`,
  verse:
    "sonnets?, haikus?, tankas?, limericks?, villanelles?, quatrains?, couplets?, tercets?, cinquains?, sestinas?, drabbles?",
  grammar: `(?:past|present|future|\\w+) tense, (?:first|second|third|1st|2nd|3rd).person, passive, active voice, imperatives?, verbs?, nouns?, pronouns?,
    adjectives?, adverbs?, prepositions?, conjunctions?, contractions?, plurals?, singular, gerunds?, superlatives?, (?:be|as|with) (?:an? )?questions?`,
  sentence: "sentences?, clauses?",
  paragraph:
    "paragraphs?, stanzas?, verses?, lines?, one.liner, newlines?, indent\\w*, whitespace, spaces, tabs?, align\\w*, padd\\w+",
  section: "sections?, parts, head(?:ing|er)s?, subheadings?, separat\\w+, divid\\w+, delimit\\w+",
  list: "bullet\\w*, numbered, numbering, number (?:them|the|each), nest\\w+, sub-?(?:items?|points?|bullets?), check ?box\\w*, checklist",
  table: "tables?, columns?, rows?, cells?",
  case: "(?:lower|upper|title|sentence|camel|snake|kebab|pascal|mixed)[-_ ]?cased?, capitals?(?! (?:of|cit))(?= letters?|$|[.,]), capitali[sz]\\w+, (?:all.)?caps",
  punctuation: `punctuat\\w+, commas?, (?:semi-?)?colons?, periods?(?! of), full stops?, (?:exclamation|question) (?:mark|point)s?, dash(?:es)?, hyphen\\w*,
    apostrophes?, ellips[ie]s, slash(?:es)?, pipes?, underscores?`,
  enclosure:
    "bracket\\w*, parenthes[ie]s, braces, backticks, quot(?:es|ed|ation)\\w*, wrap\\w*, enclos\\w+, surround\\w*",
  markup:
    "markdown, bold\\w*, italic\\w*, underlin\\w+, highlight\\w*, strikethrough, asterisks?, blockquotes?, code (?:block|fence)s?, plain text, latex",
  mark: "emojis?, emoticons?, hashtags?, titled?, post ?scripts?, placeholders?, footnotes?, links?, urls?, cit(?:e|ations?), timestamps?",
  data: "json\\w*, yaml, xml, html, csv, tsv, toml, schema, keys?(?= |$)(?! (?:point|takeaway|idea|fact|feature|to|event|difference)), fields?(?! of), arrays?, regex",
  format:
    "format\\w*, pattern, template, notation, layout, in the form, [xy]{2,4}[-/]\\w+, [md]{2}[-/:]\\w+, hh:\\w+, iso",
  figure: `decimals?, round(?:ed)? (?:to|up|down), significant figures, fractions?, integers?, (?:whole|prime|even|odd|all|the) numbers, numbers (?:as|in|written),
    units?, metric, imperial, celsius, fahrenheit, kelvin, roman, binary, hex\\w*, \\d+.hour, currency`,
  choice:
    "yes or no, yes/no, true or false, true/false, one of (?:the|these), (?:choose|pick|select) (?:from|between), (?:answer|reply|respond) with",
  language: "languages?, (?:in|into) english, bilingual, translat\\w+",
  content: "includ\\w+, mention\\w*, contain\\w*, appear\\w*, occur\\w*, incorporat\\w+",
  file: "(?:save|store|export)\\w{0,3} (?:\\S+ ){0,3}?(?:to|as|in|into), files?",
} as const;

export type Subject = keyof typeof subjects;

export interface Cue {
  subject: Subject;
  range: Range;
}

let patterns: [Subject, RegExp][] | undefined;

export function findCues(text: string): Cue[] {
  patterns ??= Object.entries(subjects).map(([subject, words]) => [
    subject as Subject,
    new RegExp(`(?<![a-z\\d])${oneOf(words.replace(/(?<!,)\n\s+/g, " "))}(?![a-z])`, "gi"),
  ]);
  return patterns.flatMap(([subject, pattern]) =>
    allMatches(text, pattern).map(
      ({ 0: words, index }): Cue => ({ subject, range: [index, index + words.length] }),
    ),
  );
}
