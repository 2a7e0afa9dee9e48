import { allMatches } from "../text/all-matches";
import { anyOf, lazyPattern } from "../text/pattern";
import { withoutSchemas } from "./find-schemas";
import type { TaskText } from "./task-text";

export interface TaskWording {
  /** The instructions with each inline quotation turned into a run of `"`. Offsets are unchanged. */
  text: string;
  /** The task is about a program, so "lower case" or "100 characters" most likely describe that program. */
  aboutProgram: boolean;
}

/** Matches an inline quotation in `TaskWording.text`. */
export const quotation = '"{3,}';

const inlineQuotations = lazyPattern(
  anyOf(
    String.raw`["“”«][^"“”«»\n]{1,500}["“”»]`, // "Thank you"
    String.raw`(?<![\w'’])['‘](?!\s)[^\n]{1,120}?['’](?!\w)`, // 'don't go'
    "(?<!`)`[^`\\n]{1,120}`", // `TODO`
  ),
  "g",
);

const programs = anyOf(
  "functions?|regexp?|regular expression|algorithm|macro|endpoint|unit tests?|sql|code snippet",
  "(?:a|the|this|my|some) code(?! of| comment| name)|(?:excel|sheets) formula",
  String.raw`(?:python|javascript|typescript|java|bash|shell|powershell|rust|golang|php|ruby|c\+\+|c#) \w{2,20}`,
  "(?:script|program|class|method|query|component|app) (?:that|which|to|in)",
);
const programRequest = lazyPattern(
  anyOf(
    // "Write a function that…"
    String.raw`\b(?:write|create|implement|build|make|generate|fix|debug|refactor|need|give) (?:(?!(?:about|on|for|of|to|that) )[\w-]{1,24} ){0,4}?${programs}\b`,
    // "…in Python"
    String.raw`\b(?:in|using) (?:python|javascript|typescript|bash|sql|css|php|c\+\+|c#|pandas|excel)(?!\w)`,
  ),
);

const asksToExplain = /^\W{0,8}(?:explain|describe|compare|why|what (?:is|are))\b/i;

function isAboutProgram(text: string): boolean {
  const request = programRequest().exec(text)?.[0];
  // "Explain closures in JavaScript" names a language and asks for prose.
  return request !== undefined && !(/^(?:in|using)\b/i.test(request) && asksToExplain.test(text));
}

const wordings = new WeakMap<TaskText, TaskWording>();

export function taskWording(task: TaskText): TaskWording {
  const known = wordings.get(task);
  if (known) return known;
  let text = "";
  for (const { 0: quoted, index } of allMatches(withoutSchemas(task.text), inlineQuotations())) {
    text += task.instructions.slice(text.length, index) + '"'.repeat(quoted.length);
  }
  text = (text + task.instructions.slice(text.length)).replaceAll("’", "'");
  const wording = { text, aboutProgram: isAboutProgram(text) };
  wordings.set(task, wording);
  return wording;
}
