import type { Range } from "../text/range";
import { oneOf, phrase, wordSet } from "../text/word-list";
import { type Cue, findCues, type Subject } from "./cues";
import type { Check } from "./plan";

export interface Setting {
  /** The instructions, with quotations masked. */
  text: string;
  /** All that were read from `text`. */
  checks: Check[];
  /** Those of the clause's sentence. */
  near: Check[];
  aboutProgram: boolean;
  /** The clause is the first that asks for anything, and so names the work. */
  isFirst: boolean;
}

/** These are as common in a topic as in a demand: "a poem about 2 cats who never sleep". */
const everyday = new Set<Subject>([
  "quantity",
  "ban",
  "limit",
  "duty",
  "only",
  "each",
  "comparison",
  "content",
  "file",
  "language",
  "figure",
  "order",
  "repetition",
]);
/** These only frame a demand, so a check in the same clause accounts for them. */
const framing = new Set<Subject>(["duty", "limit", "content", "format", "choice"]);

/** A check of the first subject also accounts for the others: "no capital letters". */
const related: Partial<Record<Subject, Subject[]>> = {
  case: ["letter", "word", "ban", "only", "each", "language"],
  data: ["markup", "enclosure", "format", "only", "each"],
  section: ["markup", "paragraph", "edge"],
  list: ["markup"],
  markup: ["section", "enclosure"],
  mark: ["enclosure", "edge", "markup"],
  paragraph: ["section", "markup"],
  edge: ["word", "position", "enclosure", "repetition", "sentence"],
  enclosure: ["edge"],
  table: ["markup"],
  language: ["only"],
};

/** Words that add nothing to a clause that says a demand again. */
const plain =
  wordSet(`a an the this that these those it its is are be been being was will would can may do does to of in on at by for
  from with as and or if so then also too very any all such like there here you your i me my we please note other others
  response responses answer answers reply output text whole entire use used uses using write written make sure keep put have has
  give add say e g ie eg example examples following follow follows below above just else anything after before within between
  accepted acceptable ok okay fine need want remember important words word`);

const topic = phrase`\b${oneOf("about, regarding, concerning, why, how, whether, who, whom, explaining, describing, titled, called, named, on(?! (?:each|every|its|their|a new|separate|one))")}\b`;
/** A number that names something and counts nothing in the answer. */
const premiseBefore = phrase`(?:\b${oneOf("for, about, aged?, my, our, his, her, their, this, these, those, version, chapter, grade, year, the")} (?:an? |the |my )?|[$€£#.:/]|[a-z]-)$`;
const premiseAfter = phrase`^(?:[- ]${oneOf("years?, months?, weeks?, days?, hours?, minutes?, people, dollars?, [ap]m, kids?, children, friends?")}\b|[.:/]\d)`;
const shaping = phrase`^\W{0,8}(?:(?:also|please|and|then|now),? )*${oneOf(`use, put, add, make (?:them|each|every), replace, mark, label, show, present, express, state, leave, stick, place, insert, write (?:it|them|all|in),
  give (?:it|them|the), structure, organi[sz]e, group, tag, append, prepend, swap, refer`)}\b`;

/** Where a clause demands something that no check accounts for. Empty when it does not. */
export function openCues(clause: Range, setting: Setting): Range[] {
  const [start, end] = clause;
  const words = setting.text.slice(start, end);
  const inside = (check: Check): Range | [] => {
    const [from = 0, to = 0] = check.source?.range ?? [];
    return from < end && start < to ? [from - start, to - start] : [];
  };
  const read = setting.near.map(inside).filter((range) => range.length === 2);
  const isRead = ([from, to]: Range): boolean => read.some(([a, b]) => from < b && a < to);
  const topicFrom = words.search(topic);
  const topicTo =
    topicFrom < 0
      ? -1
      : topicFrom +
        words.slice(topicFrom).search(/[,:(]| (?:with(?:out)?|using|in (?:only|exactly)|where)\b|$/);
  const isQuestion =
    /^\W{0,8}(?:what|which|who|why|how|when|where|is|are|do|does|did|if|should|can (?:i|we))\b/i.test(words);

  const cues = findCues(words).filter(({ subject, range }) => {
    if (isRead(range) || (subject === "quantity" && isPremise(words, range))) return false;
    const inTopic =
      (range[0] > topicFrom && range[0] < topicTo) || (isQuestion && !/,/.test(words.slice(0, range[0])));
    return !(inTopic && everyday.has(subject));
  });
  const shift = (open: Cue[]): Range[] => open.map(({ range }) => [start + range[0], start + range[1]]);

  if (read.length > 0) {
    const known = subjectsOf(setting.near);
    return shift(cues.filter((cue) => !isAccounted(cue, known, read)));
  }
  if (cues.length === 0) return !setting.isFirst && shaping.test(words) ? [clause] : [];
  return restates(words, cues, setting.checks) ? [] : shift(cues);
}

function isPremise(words: string, [from, to]: Range): boolean {
  const number = words.slice(from, to);
  const isMarker = from === 0 && /^[.)]/.test(words.slice(to, to + 1));
  return (
    isMarker ||
    /^(?:1[5-9]|20)\d\ds?$|^\d+(?:st|nd|rd|th|d|s)$/i.test(number) ||
    premiseBefore.test(words.slice(Math.max(0, from - 20), from)) ||
    premiseAfter.test(words.slice(to, to + 12))
  );
}

function isAccounted({ subject, range }: Cue, known: Set<Subject>, read: Range[]): boolean {
  if (subject === "quantity") return false;
  if (framing.has(subject))
    return read.some(([from]) => range[0] < from) || subject === "limit" || known.has(subject);
  const isBeside = read.some(
    ([from, to]) => Math.min(Math.abs(from - range[1]), Math.abs(range[0] - to)) < 12,
  );
  return known.has(subject) || (subject === "only" && isBeside);
}

/** "In other words, no capital letters are allowed." */
function restates(words: string, cues: Cue[], checks: Check[]): boolean {
  const known = subjectsOf(checks);
  const specific = cues.filter(({ subject }) => !everyday.has(subject) && !framing.has(subject));
  if (specific.length === 0 || !specific.every(({ subject }) => known.has(subject))) return false;
  if (cues.some(({ subject }) => !framing.has(subject) && !known.has(subject))) return false;
  const asked = checks.map((check) => `${check.asked} ${check.source?.text}`.toLowerCase()).join(" ");
  return [...words.matchAll(/[a-z\d']+/gi)].every(({ 0: word, index }) => {
    const cue = cues.find(({ range }) => range[0] <= index && index < range[1]);
    return (
      (cue && cue.subject !== "quantity") ||
      plain.has(word.toLowerCase()) ||
      asked.includes(word.toLowerCase())
    );
  });
}

function subjectsOf(checks: Check[]): Set<Subject> {
  const own = checks.flatMap(({ verifier, asked, source }) =>
    findCues(`${verifier}, ${asked.replace(/".*"/, "")}, ${source?.text.slice(0, 300)}`),
  );
  return new Set(own.flatMap(({ subject }) => [subject, ...(related[subject] ?? [])]));
}
