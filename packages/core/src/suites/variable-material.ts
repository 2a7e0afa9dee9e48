import type { Range } from "../text/range";
import { oneOf, phrase } from "../text/word-list";

const speaks = phrase`\b${oneOf("i, me, my, we, us, our, you, your, please")}\b|^${oneOf("give, list, write, name, send, tell, show, need, want")} `;

/**
 * The values in a filled template that are somebody's own sentences, such as a ticket, and so make no demands.
 * A number, a phrase that completes the template's sentence and a list of terms are the template's words.
 */
export function variableMaterial(text: string, values: Range[]): Range[] {
  const own = [0, ...values.map(([, end]) => end)].map((start, index) =>
    text.slice(start, values[index]?.[0]),
  );
  // A template that only joins its variables asks nothing itself.
  if (!own.some((words) => /\p{L}/u.test(words))) return [];
  return values.filter((range, index) => {
    const value = text.slice(...range).trim();
    if (value.length > 200 || /[\r\n。？！]|\p{L}{2}[.?!](?:\s|$)/u.test(value) || speaks.test(value))
      return true;
    const continues = /\p{L},? $/u.test((own[index] ?? "").slice(-3));
    return value.split(/, ?/).some((part) => part.split(/\s+/).length > (continues ? 8 : 2));
  });
}
