import type { Check, Passage } from "../case/plan";
import { matchRanges, rangesBetween, trimRange } from "../text/match-ranges";
import type { Range } from "../text/range";
import { sentenceRanges } from "../text/sentences";
import { oneOf } from "../text/word-list";
import { countsReplies, isOfEveryReply } from "../verifiers/length/length-scope";
import type { Registry } from "../verifiers/verifier";
import type { TaskText } from "../wording/task-text";
import { taskWording } from "../wording/task-wording";
import { isEnglish } from "./is-english";
import { isConditional, isCourtesy, isOrder, isRequest, speaksOfAnswer } from "./is-request";
import { measuredBy } from "./measured";
import { type Clause, openCues } from "./open-cues";
import { readChecks } from "./read-checks";
import { systemMemo } from "./system-memo";

/** The sentences of a text, none of which runs past its line or into blanked material. */
function taskSentences(text: string): Range[] {
  return rangesBetween(text, matchRanges(text, /[\r\n]+| {12,}|(?<=:) (?=[A-Z][a-z]* [a-z])/g)).flatMap(
    ([start, end]) =>
      sentenceRanges(text.slice(start, end)).map(([from, to]): Range => [start + from, start + to]),
  );
}

const orders =
  oneOf(`make, use, keep, include, put, add, write, give, start, begin, end, finish, avoid, do not, don't, never, mention,
  wrap, sort, list, show, ensure, please, be, have, return, answer, reply, respond, also, then, no, each, every, it, your?`);
const clauseBreak = new RegExp(`;|,? (?:but(?! not)|while|whereas) |(?:,? and|,) (?=${orders}\\b)`, "gi");

/** A longer clause is taken in pieces, which keeps the work in proportion to the task. */
const piece = /\S.{0,1000}(?!\S)|\S{1,1000}/g;

/** The clauses of a sentence that stands at `offset`. */
function clausesOf(sentence: string, offset: number): Range[] {
  // A demand is nothing without its condition.
  const breaks = /^\W{0,8}(?:if|when|whenever|unless|for) /i.test(sentence)
    ? []
    : matchRanges(sentence, clauseBreak);
  return rangesBetween(sentence, breaks).flatMap(([from, to]) =>
    matchRanges(sentence.slice(from, to), piece).map(
      ([start, end]): Range => [offset + from + start, offset + from + end],
    ),
  );
}

const unreadRules = systemMemo<Range[]>();

/** The words that demand something and that none of the checks accounts for. */
export function findUnread(
  task: TaskText,
  system: TaskText | null,
  checks: Check[],
  verifiers: Registry,
): Passage[] {
  return [task, system].flatMap((text) => {
    if (!text) return [];
    const where = text === system ? { system: true as const } : {};
    const own = checks.filter(({ source }) => source?.system === where.system);
    const kind = { isSystem: text === system, isOfOneReply: text === system && !countsReplies(task) };
    const read = (): Range[] => unreadIn(text, own, verifiers, kind);
    const unread = text === system ? unreadRules(verifiers, [text, own, kind], read) : read();
    const further = verifiers.flatMap(({ id, unread: find }) => {
      const options = checks.flatMap((check) => (check.verifier === id ? [check.options] : []));
      return find && options.length > 0 ? find(text, options, unread) : [];
    });
    return [...unread, ...further].map((range) => ({
      text: text.text.slice(...range),
      range,
      ...where,
    }));
  });
}

/** An example or a reason only explains the demand before it. It runs to its bracket's end, or until the sentence goes on. */
const example = new RegExp(
  String.raw`\b${oneOf("because, such as, e\\.g\\b, i\\.e\\b, for (?:example|instance), examples?(?: is)?:, like(?=:| below| this| [*<[])")}.{0,300}?(?=$|[;)]|, (?:in|and|but|with|without|each|all|no|\w+ed)\b)`,
  "gim",
);
/** "One example bullet:" */
const labelsSample = /^(?:\S+ ){0,3}(?:ex|s)amples?(?: \S+){0,3}:$/i;
const leadsToSample = /\b(?:such as|(?:ex|s)amples?|e\.g|format|like(?= this| so|:| below))\b[^.]{0,60}:$/i;

function unreadIn(
  task: TaskText,
  checks: Check[],
  verifiers: Registry,
  { isSystem, isOfOneReply }: { isSystem: boolean; isOfOneReply: boolean },
): Range[] {
  const { text, aboutProgram } = taskWording(task);
  const sentences = taskSentences(text).map((range) => ({ range, english: isEnglish(text.slice(...range)) }));
  const size = (wanted: boolean): number =>
    sentences.reduce((sum, { range, english }) => sum + (english === wanted ? range[1] - range[0] : 0), 0);
  if (size(false) > size(true))
    return sentences.flatMap(({ range }) => (isCourtesy(text.slice(...range)) ? [] : [tidy(text, range)]));

  const all = measuredBy(checks, verifiers);
  // A check that holds only under a condition is not run, so its words stay open even where no cue marks them.
  const setAside = (isSystem ? readChecks(task, null, verifiers).checks : []).filter(
    ({ source }) => source && readIn(source.range, checks).length === 0,
  );
  const unread: Range[] = [];
  let [isFirst, inSample] = [true, false];
  for (const { range, english } of sentences) {
    const sentence = text.slice(...range);
    const near = checks.filter((check) => readIn(range, [check]).length > 0);
    inSample &&= near.length === 0 && !isOrder(sentence) && !speaksOfAnswer(sentence);
    if (inSample) continue;
    inSample = leadsToSample.test(sentence.slice(-200));
    if (inSample && labelsSample.test(sentence) && !isOrder(sentence)) continue;
    if (
      english === false &&
      /(?:\S+ ){3}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}]{4}/u.test(sentence.slice(0, 500))
    )
      unread.push(tidy(text, range));
    else if (near.length > 0 || isRequest(sentence)) {
      const own = sentence.replace(example, (words) => " ".repeat(words.length));
      const measured = measuredBy(near, verifiers);
      for (const [start, end] of clausesOf(own, range[0])) {
        const [words, written] = [own.slice(start - range[0], end - range[0]), task.text.slice(start, end)];
        const clause = {
          words,
          written,
          read: readIn([start, end], near),
          isFirst,
          namesProgram: isFirst && aboutProgram,
          isForEveryReply: isOfOneReply && isOfEveryReply(task, words),
        };
        const cues = openCues(clause, measured, all);
        if (cues.length > 0) unread.push(tidy(text, [start + startOf(clause, cues), end]));
        else if (isConditional(words) && readIn([start, end], setAside).length > 0)
          unread.push(tidy(text, [start, end]));
        isFirst = false;
      }
    }
  }
  return unread;
}

/** Where checks were read in a stretch, from its start. */
function readIn([start, end]: Range, checks: Check[]): Range[] {
  return checks.flatMap(({ source }): Range[] =>
    source && source.range[0] < end && start < source.range[1]
      ? [[source.range[0] - start, source.range[1] - start]]
      : [],
  );
}

/** "List 5 herbs in alphabetical order" leaves "in alphabetical order", where those words can stand alone. */
function startOf({ words, read }: Clause, cues: Range[]): number {
  const from = Math.max(0, ...read.map(([, end]) => end));
  return cues.every(([start]) => start >= from) && /^,? (?:\S+ ){2}/.test(words.slice(from)) ? from : 0;
}

/** Without a list's marker and the sentence's closing mark. */
function tidy(text: string, [start, end]: Range): Range {
  const words = text.slice(start, end);
  const lead = /^(?:[-*•,]|\d{1,2}[.)]) +/.exec(words)?.[0].length ?? 0;
  return trimRange(text, [start + lead, end - Number(/.[.,;。]$/.test(words.slice(-2)))]);
}
