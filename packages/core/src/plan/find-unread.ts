import { trimRange } from "../text/match-ranges";
import type { Range } from "../text/range";
import { taskWording } from "../wording/task-wording";
import { isEnglish } from "./is-english";
import { isCourtesy, isOrder, isRequest, speaksOfAnswer } from "./is-request";
import { type Clause, measuredBy, openCues } from "./open-cues";
import type { Check, Passage } from "./plan";
import { clausesOf, taskSentences } from "./task-clauses";
import type { TaskText } from "./task-text";

/** The words that demand something and that none of the checks accounts for. */
export function findUnread(task: TaskText, system: TaskText | null, checks: Check[]): Passage[] {
  return [task, system].flatMap((text) => {
    if (!text) return [];
    const where = text === system ? { system: true as const } : {};
    const own = checks.filter(({ source }) => source?.system === where.system);
    return unreadIn(text, own).map((range) => ({ text: text.text.slice(...range), range, ...where }));
  });
}

const showsExample =
  /[,(]? ?\b(?:such as|e\.g\b|i\.e\b|for (?:example|instance)|examples?(?: is)?:|like(?=:| below| this| [*<[]))/i;
const leadsToSample = /\b(?:such as|examples?|e\.g|format|like|as follows)\b[^.]*:$/i;

function unreadIn(task: TaskText, checks: Check[]): Range[] {
  const { text, aboutProgram } = taskWording(task);
  const sentences = taskSentences(text).map((range) => ({ range, english: isEnglish(text.slice(...range)) }));
  const size = (wanted: boolean): number =>
    sentences.reduce((sum, { range, english }) => sum + (english === wanted ? range[1] - range[0] : 0), 0);
  if (size(false) > size(true))
    return sentences.flatMap(({ range }) => (isCourtesy(text.slice(...range)) ? [] : [tidy(text, range)]));

  const all = measuredBy(checks);
  const unread: Range[] = [];
  let [isFirst, inSample] = [true, false];
  for (const { range, english } of sentences) {
    const sentence = text.slice(...range);
    const near = checks.filter((check) => readIn(range, [check]).length > 0);
    inSample &&= near.length === 0 && !isOrder(sentence) && !speaksOfAnswer(sentence);
    if (inSample || /^\W*\[[^\]]*\]\W*$/.test(sentence)) continue;
    inSample = leadsToSample.test(sentence.slice(-200));
    if (english === false && sentence.split(" ", 4).length > 3) unread.push(tidy(text, range));
    else if (near.length > 0 || isRequest(sentence)) {
      // What follows "such as" only shows the demand before it.
      const example = checks.length > 0 ? sentence.search(showsExample) : -1;
      const measured = measuredBy(near);
      for (const [start, end] of clausesOf(text, example < 0 ? range : [range[0], range[0] + example])) {
        const [words, written] = [text.slice(start, end), task.text.slice(start, end)];
        const clause = {
          words,
          written,
          read: readIn([start, end], near),
          isFirst,
          namesProgram: isFirst && aboutProgram,
        };
        const cues = openCues(clause, measured, all);
        if (cues.length > 0) unread.push(tidy(text, [start + startOf(clause, cues), end]));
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
