import type { Range } from "../text/range";
import { oneOf, phrase } from "../text/word-list";

/** A variable's value where it stands in a filled template. */
export interface Placed {
  name: string;
  range: Range;
}

const namesTask = /^(?:user_)?(?:task|prompt|question|q|instructions?|request)$/;
const speaks = phrase`\b${oneOf("i, me, my, we, us, our, you, your, please")}\b|^${oneOf("give, list, write, name, send, tell, show, need, want")} `;

/**
 * The values in a filled template that are somebody's own sentences, such as a ticket, and so make no demands.
 * A number, a phrase and a list of terms are the template's words. So is a variable that is named as the task,
 * unless the template hands it over with a colon, and so are all where nothing else asks for anything.
 */
export function variableMaterial(text: string, values: Placed[], hasSystem: boolean): Range[] {
  const own = [0, ...values.map(({ range }) => range[1])].map((start, index) =>
    text.slice(start, values[index]?.range[0]),
  );
  const isTask = values.map(
    ({ name }, index) => namesTask.test(name) && !/\S+ \S+ \S+:\s*$/.test((own[index] ?? "").slice(-200)),
  );
  if (!hasSystem && !isTask.includes(true) && !own.some((words) => /\p{L}/u.test(words))) return [];
  return values.flatMap(({ range }, index) => {
    const continues = /\p{L},? $/u.test((own[index] ?? "").slice(-3));
    return !isTask[index] && isSentence(text.slice(...range).trim(), continues) ? [range] : [];
  });
}

function isSentence(value: string, continuesTemplate: boolean): boolean {
  if (value.length > 200 || /[\r\n。？！]|\p{L}{2}[.?!](?:\s|$)/u.test(value) || speaks.test(value))
    return true;
  return value.split(/, ?/).some((part) => part.split(/\s+/).length > (continuesTemplate ? 8 : 4));
}
