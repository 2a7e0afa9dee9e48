import { trimRange } from "../text/match-ranges";
import type { Range } from "../text/range";
import { taskWording } from "../wording/task-wording";
import { isEnglish } from "./is-english";
import { isRequest } from "./is-request";
import { openCues, type Setting } from "./open-cues";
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

function unreadIn(task: TaskText, checks: Check[]): Range[] {
  const { text, aboutProgram } = taskWording(task);
  const sentences = taskSentences(text).map((range) => ({ range, english: isEnglish(text.slice(...range)) }));
  const size = (wanted: boolean): number =>
    sentences.reduce((sum, { range, english }) => sum + (english === wanted ? range[1] - range[0] : 0), 0);
  const [inEnglish, inOthers] = [size(true), size(false)];
  if (inOthers > inEnglish) return sentences.map(({ range }) => tidy(text, range));

  let isFirst = true;
  return sentences.flatMap(({ range, english }) => {
    const sentence = text.slice(...range);
    if (english === false && sentence.split(" ", 4).length > 3) return [tidy(text, range)];
    const near = checks.filter((check) => touches(check, range));
    if (near.length === 0 && !isRequest(sentence)) return [];
    return clausesOf(text, range).flatMap((clause) => {
      const setting: Setting = { text, checks, near, aboutProgram, isFirst };
      isFirst = false;
      const cues = openCues(clause, setting);
      return cues.length === 0 ? [] : [tidy(text, narrow(text, clause, cues, near))];
    });
  });
}

function touches({ source }: Check, [start, end]: Range): boolean {
  return source !== null && source.range[0] < end && start < source.range[1];
}

/** "List 5 herbs in alphabetical order" leaves "in alphabetical order", where those words can stand alone. */
function narrow(text: string, clause: Range, cues: Range[], checks: Check[]): Range {
  const read = checks.flatMap((check) =>
    check.source && touches(check, clause) ? check.source.range[1] : [],
  );
  const from = Math.max(...read);
  const isApart = read.length > 0 && cues.every(([start]) => start >= from);
  return isApart && /^,? (?:\S+ ){2}/.test(text.slice(from, clause[1])) ? [from, clause[1]] : clause;
}

/** Without a list's marker and the sentence's closing mark. */
function tidy(text: string, [start, end]: Range): Range {
  const words = text.slice(start, end);
  const lead = /^(?:[-*•,]|\d{1,2}[.)]) +/.exec(words)?.[0].length ?? 0;
  return trimRange(text, [start + lead, end - Number(/.[.,;。]$/.test(words.slice(-2)))]);
}
