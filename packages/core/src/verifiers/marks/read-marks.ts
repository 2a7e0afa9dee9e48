import type { TaskText } from "../../wording/task-text";
import { distinctDemands } from "../distinct-demands";
import type { Demand } from "../verifier";
import type { MarksOptions } from "./marks-options";
import { readHighlights } from "./read-highlights";
import { readLabelledSections, readPostscripts, readTitles } from "./read-labels";
import { readNamedMarks } from "./read-named-marks";

/** Each reader with a cheap test that rules it out for most tasks. */
const readers: [RegExp, (task: TaskText) => (Demand<MarksOptions> | null)[]][] = [
  [/title|<<|angular|angle/i, readTitles],
  [/post.?script|p\.?s\b/i, readPostscripts],
  [/ (?:X|N|1|\{\w+\})\b/, readLabelledSections],
  [/highlight|italic|bold|emphasi|asterisks|stars around/i, readHighlights],
  [
    /place.?holder|plain|formatting|bracket|hashtag|emoji|link|url|table|lists|as a list|bullet|head|code (?:block|fence)|markdown|bold/i,
    readNamedMarks,
  ],
];

export function readMarks(task: TaskText): Demand<MarksOptions>[] {
  return distinctDemands(readers.flatMap(([hint, read]) => (hint.test(task.text) ? read(task) : [])));
}
