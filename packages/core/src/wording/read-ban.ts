import { anyOf, lazyPattern } from "../text/pattern";
import { dismissal, isLeftOut, isNegated, lastClause } from "./clauses";

const ban = anyOf(
  "no|without|zero|avoid(?:ing)?|refrain from|omit(?:ting)?|exclude|remove|free of|leave out",
  "(?:stay|steer|keep) (?:away from|clear of)|rather than",
  "(?:not|n't|never|cannot)(?: allowed to| permitted to| to)?",
  "(?:forbidden|prohibited|banned|barred) (?:from|to)",
);
const filler = anyOf(
  "us(?:e|ing)|includ(?:e|ing)|contain(?:ing)?|have|add(?:ing)?|put(?:ting)?|want|be|ever|see|write|with|place|insert|type",
  "under any circumstances,?|make use|rely on|resort to|(?:format|write) (?:it|this) as",
  "any|all|a|an|single|the|of|usage|even|one|kind|form",
);
// "Do not use any emojis, hashtags or…", but not "do not use Oxford…"
const banBefore = lazyPattern(
  String.raw`(?:(?:\b|(?=n't))${ban}|${dismissal}) (?:${filler} ){0,5}(?:[a-z-]{2,16}(?: [a-z-]{2,16})?(?:,|,? n?or|,? and) (?:any )?){0,5}$`,
);
// "…at the end of a line" leaves the thing allowed elsewhere.
const restricted = lazyPattern(
  String.raw`^ (?:at the (?:end|start|beginning)|to (?:separate|start|end)|between|after|before|around|inside|splices?|errors?|mistakes?|except|unless|other than|in (?:the )?(?:title|heading|number)s?|per|in each|if|when|where|that|from (?:the|my|this))\b`,
);

/**
 * Whether the thing between `before` and `after` is forbidden outright. Gives how many characters of `before`
 * say so, or null.
 */
export function readBan(before: string, after: string): number | null {
  if (
    /^-free\b|^, so (?:leave them out|avoid them)|^,? so (?:don't|do not) use (?:them|any)|^: none\b/i.test(
      after,
    )
  )
    return 0;
  if (restricted().test(after)) return null;
  if (isLeftOut(before, after)) return 0;
  const banned = banBefore().exec(lastClause(before).slice(-120));
  if (banned) return before.length - before.lastIndexOf(" ", before.length - banned[0].length) - 1;
  const isSubject = /(?:^|\b(?:and|that|sure)|,)\W{0,8}(?:the use of |using |any )?$/i.test(before);
  return isSubject && isNegated("", after) ? 0 : null;
}
