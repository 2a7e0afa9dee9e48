import type { Case } from "../case/case";
import { isSamePassage, overlaps, type Passage } from "../case/plan";
import { InputError } from "../input-error";
import { limits } from "../limits";
import { excerpt } from "../text/format";

type Texts = Pick<Case, "task" | "system">;

/** Where a quote stands in the task and in the system prompt. */
export function placesOf({ task, system }: Texts, quote: string): Passage[] {
  const places: Passage[] = [];
  const search = (text: string, where: Pick<Passage, "system">): void => {
    let at = text.indexOf(quote);
    for (; at >= 0 && places.length < limits.checks; at = text.indexOf(quote, at + quote.length)) {
      const end = at + quote.length;
      // "3 tips" is not in "13 tips".
      if (![at, end].some((edge) => edge > 0 && /^[a-z\d]{2}$/i.test(text.slice(edge - 1, edge + 1))))
        places.push({ text: quote, range: [at, end], ...where });
    }
  };
  search(task, {});
  search(system ?? "", { system: true });
  return places;
}

/** The same, for a quote that must be there. `subject` names it in the `InputError`. */
export function findQuote(texts: Texts, quote: string, subject: string): [Passage, ...Passage[]] {
  const [first, ...others] = placesOf(texts, quote);
  if (first) return [first, ...others];
  throw new InputError(
    `${subject} "${excerpt(quote, 80)}" is not in the task or the system prompt. Quote its words exactly.`,
  );
}

/** The demands that a quote means: those whose very words it is, else those that it touches. */
export function namedBy(places: Passage[], demands: Passage[]): Passage[] {
  const exact = demands.filter((demand) => places.some((place) => isSamePassage(place, demand)));
  return exact.length > 0
    ? exact
    : demands.filter((demand) => places.some((place) => overlaps(place, demand)));
}
