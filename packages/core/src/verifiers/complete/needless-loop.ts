import { endsInsideFence } from "../../text/fence";
import type { Loop } from "../../text/find-loop";
import { oneOf, phrase } from "../../text/word-list";
import { wordRanges } from "../../text/words";
import type { Streaming } from "../streaming";
import type { Registry } from "../verifier";

const inEnglish =
  oneOf(`repeat\\w*, repetiti\\w+, times, over and over, again and again, copies, duplicat\\w+,
  identical, same (?:line|word|sentence|phrase|text|row)s?, chorus, refrain, mantra, chant, filler, lorem`);
const inOthers =
  oneOf(`r[eé]p[eéi]t\\w*, ripet\\w+, wiederhol\\w+, herha\\w+, veces, vezes, fois, volte, keer,
  razy, (?:hundert|tausend)?mal`);
const withoutWordBounds = oneOf(
  "повтор, раз(?![а-я]), 繰り返, 回(?!答), 重复, 重複, 次(?!の), 遍, 반복, 번, ซ้ำ, ครั้ง, كرر, مرة, दोहरा, बार",
);
const asksForRepeats = phrase`\b(?:${inEnglish}|${inOthers})\b|${withoutWordBounds}`;

/** Rows of a table, records and code are often alike. */
const dataMarks = /[|{}[\]<>=\t]|[,;]\S|\w\(/;

/** Whether the loop that a reply ends in is none that its task could want. */
export function isNeedless(loop: Loop, streaming: Streaming, verifiers: Registry): boolean {
  const { passage, times } = loop;
  const { soFar, instructions, prompt, promptLines, checks } = streaming;
  const isWithinCount = checks.some(({ verifier, options }) =>
    verifiers.find(({ id }) => id === verifier)?.hasRoomFor?.(loop, options),
  );
  if (isWithinCount || asksForRepeats.test(instructions)) return false;
  if (passage.trim() === "") return true;
  const isData = /^\s*[[{<]/.test(soFar.text) || endsInsideFence(soFar.text) || dataMarks.test(passage);
  // One answer for each line of the prompt may well be the same for all of them.
  if (isData || times <= promptLines || prompt.includes(passage.repeat(2).trim())) return false;
  // What the task dictates in so many words may be wanted any number of times, in any language.
  const lower = instructions.toLowerCase();
  const words = wordRanges(passage).map((range) =>
    passage.slice(...range).replace(/^\p{P}|\p{P}{1,9}$/gu, ""),
  );
  return words.some((word) => !lower.includes(word.toLowerCase()));
}
