import { sentenceOf } from "../../wording/find-mentions";
import type { TaskText } from "../../wording/task-text";
import { readSeparator } from "../parts/read-separator";
import { singular } from "./counted-noun";
import type { ItemCountOptions } from "./options";

const separable = new Set(["items", "sections", "stanzas"]);

/** Gives a function that adds the task's separator to the options of a demand that it is meant for. */
export function readTaskSeparator(task: TaskText): (options: ItemCountOptions) => ItemCountOptions {
  const found = readSeparator(task);
  if (!found) return (options) => options;
  const { separator, mention } = found;
  const sentence = sentenceOf(mention).toLowerCase();
  return (options) => {
    const { unit, noun = unit } = options;
    const meant = sentence.includes(singular(noun)) || !/paragraph|section|stanza/.test(sentence);
    return meant && separable.has(unit) ? { ...options, separator } : options;
  };
}
