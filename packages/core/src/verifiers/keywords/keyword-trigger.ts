import { anyOf, lazyPattern } from "../../text/pattern";
import { quotation } from "../../wording/task-wording";

export const using: string = anyOf(
  "us(?:e|es|ing)|includ(?:e|es|ing)|contain(?:s|ing)?|mention(?:s|ing)?|say(?:ing)?|incorporat(?:e|es|ing)",
  "avoid(?:s|ing)?|exclud(?:e|ing)|omit(?:ting)?|repeat|feature",
  "(?:work|slip|sneak|throw|weave|fit|sprinkle|squeeze) in|leave out|(?:away from|clear of)",
);
const noun = String.raw`(?:key\s?words?|words?|phrases?|terms?|(?<=(?:mention|say|repeat) the )name)`;
const aside = anyOf(
  "(?:in|from|throughout) (?:your|the) (?:entire |whole )?[a-z]{2,12}(?=:)", // "…words in your answer: a, b"
  String.raw`(?:must|should|cannot|can't) (?:not )?(?:appear|be (?:used|included|avoided))[^:.\n]{0,30}(?=:)`,
  "to (?:include|use|avoid)(?=:)",
  "like|such as",
);
const quotedSubject = anyOf(
  // `"tide" must appear`
  `(?=${quotation} (?:should|must|may|can|has to|needs to) (?:not |only )?(?:appear|occur|(?:come|show) up|be (?:used|included|in it)))`,
  // `make sure "tide" appears`
  `(?<=sure (?:that )?)(?=${quotation} (?:(?:does not|doesn't|never) )?(?:appears?|is (?:in there|in it|used|included)))`,
  `(?=${quotation} is an? (?:banned|forbidden) word)`,
);

/** The words that a list of required or forbidden terms may follow. */
export const keywordTrigger: () => RegExp = lazyPattern(
  anyOf(
    String.raw`\b(?<noun>${noun})\b(?: (?<aside>${aside}))?`, // "the words red and green"
    String.raw`\b${using}(?=:? ${quotation})`, // `never say "sorry"`
    String.raw`\b(?:(?<=(?:do|write|say) it )without|no(?= ${quotation} (?:anywhere|at all|allowed))|(?:forbidden|banned|blacklist):)(?= ${quotation})`, // `no "sorry" anywhere`
    String.raw`\b(?:write|call it|describe it as|(?<=from )writing)(?<=(?:not|n't|never|from) [a-z\s]{5,14})(?= ${quotation})`, // `don't call it "cheap"`
    String.raw`\b(?:mention|occurrence)s of(?= ${quotation})`,
    String.raw`\b(?:these|the following)(?<=(?:(?:not|n't|never) (?:use|say)|avoid) (?:any of )?[a-z\s]{5,13})(?=: ${quotation})`, // `avoid these: "a", "b"`
    String.raw`\bwith(?= ${quotation}(?:,?(?: and)? ${quotation}){0,5} in it\b)`, // `with "tide" in it`
    String.raw`(?<=(?:times|once|twice),? )and(?= ${quotation} (?:at|exactly|no|less|more|fewer)\b)`, // `…twice and "sea" at least once`
    String.raw`(?<=(?:not|n't|never|without|avoid) )(?<topic>mention(?:ing)?|say(?= (?!anything|much|more|why|so\b|yes|no\b)))\b`, // "do not mention pricing"
    String.raw`(?=")(?<!\S|(?:letter|character|symbol) )${quotedSubject}`,
  ),
  "gi",
);
