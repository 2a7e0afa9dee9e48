import { anyOf, lazyPattern, someWords } from "../text/pattern";

const verbs = anyOf(
  "must|should|make|be|use|include|keep|write|add|have|has|contains?|put|give|start|end|finish|mention",
  "please|ensure|wrap|highlight|limit|respond|reply|answer|explain|also|it|your?|the (?:word|letter|response)",
);
const clauseBreak = lazyPattern(
  anyOf(
    String.raw`\b(?:but|then|instead|while|whereas|so that)\b`, // "no commas but many dashes"
    String.raw`(?:,|\band) (?=${verbs}\b)`, // "avoid commas and use capitals"
    String.raw`\b(?:and|,) (?=at (?:least|most)|exactly|in\b)`, // "no commas and at least 3 words"
    String.raw`\b(?:don't|do not|never) (?:forget|fail|hesitate|skip|omit|leave out)`, // "don't forget to include"
    String.raw`\bnot only\b`,
  ),
);

const negations = anyOf(
  "not|no|never|cannot|without|w/o|neither|nor|zero|dont",
  "avoid(?:s|ing)?|refrain(?:ing)?|exclud(?:e|ing)|omit(?:ting)?|remove|free of|leave out|(?:stay|steer) (?:away|clear)",
  "forbidden|banned|prohibited|blacklist",
);
/** These rule out only their own object, and only as orders: "skip the commas". */
export const dismissal: string = String.raw`(?:^\W{0,8}|[,:] |\b(?:and|please|just) )(?:skip|drop|ditch|lose|ban|cut out)`;
const negationBefore = lazyPattern(
  anyOf(
    String.raw`(?:\b${negations}|n't)[*,:]{0,2} (?:[^\s]{1,40} ){0,7}$`,
    `${dismissal} (?:the |all |any ){0,2}$`,
    String.raw`\bnothing $`, // "nothing shorter than"
  ),
);

const negationAfter = lazyPattern(
  `^,? ${someWords(4)}${anyOf(
    // "…should not appear", "…are not allowed"
    `(?:\\w{2,6}n't|cannot|not|never) (?:be |to be )?(?:appear|occur|show|used|allowed|permitted|present|included|mentioned|welcome|wanted|in\\b)`,
    // "…are forbidden"
    "(?:is|are|be) (?:strictly |an? )?(?:forbidden|banned|prohibited|avoided|excluded|omitted|off.limits|taboo|out(?=$|,)|a no(?:-no)?$)",
  )}`,
);

/** The end of `before` that belongs to the same clause as what follows it. */
export function lastClause(before: string): string {
  return before.split(clauseBreak()).at(-1) ?? "";
}

export function firstClause(after: string): string {
  return after.split(clauseBreak(), 1)[0] ?? "";
}

/** "Leave the commas out", "keep the word … out of it" */
export function isLeftOut(before: string, after: string): boolean {
  return (
    /^ out\b(?! of (?!it\b|this\b|(?:your|the) (?:answer|reply|response|text)\b))/i.test(after) &&
    /(?<!not |n't )\b(?:leave|keep|cut) (?:the |all |any ){0,2}$/i.test(before)
  );
}

/** Whether the words around a mention rule it out: "do not use …", "… is not allowed". */
export function isNegated(before: string, after = ""): boolean {
  if (negationBefore().test(lastClause(before)) || isLeftOut(before, after)) return true;
  return negationAfter().test(firstClause(after).split(/\band (?:no|do)/i, 1)[0] ?? "");
}
