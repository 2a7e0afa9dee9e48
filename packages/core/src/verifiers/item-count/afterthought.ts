import { cardinal } from "../../text/cardinal";
import type { Range } from "../../text/range";
import { oneOf, phrase } from "../../text/word-list";

const entries = oneOf(
  "ideas, tips, suggestions, recommendations, recs, examples, options, names, topics, questions",
);

/** The words before the number ask for several things, and have not said how many. */
const asksForSeveral = phrase`(?:\b(?:list|name|suggest|give|recommend|brainstorm)\b[^\d.?]*s\b|\b${entries}\b)[^\d.?]*[.?]?[^\d.?]*$`;
const asksWhich = /\b(?:what are|which|what) (?:\w+ ){0,3}?\w+s\b[^\d.?]*\?[^\d.?]*$/i;

/** All that may follow the number and its limit: " of them", ", please", " would be great". */
const closes = phrase`^(?: ${oneOf("of them, in total, in all, total, items")})?(?:,? ${oneOf(
  "no more, only, please, pls, thanks, (?:would be|is) (?:great|good|fine), (?:will|should) do(?: it)?",
)}){0,2}\)?[.!?]?$`;

const limits = phrase`^(?:please )?(?:(?:limit|keep|cap) (?:it|them|the list|yourself) (?:to|at)|make it|give me) $|\blet's say $`;
const wishes = /^(?:I|we)(?: want| need|'d like) $/i;
const labels = phrase`^number of ${entries}: $|^(?:\w+ ){0,3}${entries} \($`;
const bareNumber = phrase`^${cardinal}(?:[-–]\d+)?$`;
const setsOff = /^$|(?:, | \(| [-–—] )$/;
/** The number is about something nearer: "He is young, only 3", "tips for hosting guests (8 total)". */
const statement = /^(?!what|which)(?:\S+ ){0,4}?(?:is|was|(?:he|she|it)'s|I'm|am)\b/i;
const otherPlural = /\b(?:for|with) (?:\w+ ){0,2}\w+[^s\W]s(?:, | \()$/i;

/** Whether a number with no noun counts the things asked for just before it: "Suggest books. Five at most." */
export function isAfterthought(text: string, [start, end]: Range, before: string, after: string): boolean {
  if (!closes.test(after)) return false;
  if (labels.test(before)) return true;
  const earlier = text.slice(Math.max(0, start - 240), start);
  // "Which screws fit? I need 10" is about screws to buy.
  if (wishes.test(before)) return asksForSeveral.test(earlier);
  // On its own, a number may be an age or the start of a numbered line.
  const isCount = !bareNumber.test(text.slice(start, end)) || /[a-z]/i.test(after);
  const isAboutOther = statement.test(before) || (/total|in all/i.test(after) && otherPlural.test(before));
  if (!limits.test(before) && !(isCount && setsOff.test(before) && !isAboutOther)) return false;
  return asksForSeveral.test(earlier) || asksWhich.test(earlier);
}
