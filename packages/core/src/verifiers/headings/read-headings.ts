import { anyOf, lazyPattern } from "../../text/pattern";
import { isNegated } from "../../wording/clauses";
import { findRequests, type Mention } from "../../wording/find-mentions";
import { readTerms, withoutFinalStop } from "../../wording/read-terms";
import type { TaskText } from "../../wording/task-text";
import { quotation } from "../../wording/task-wording";
import { distinctDemands } from "../distinct-demands";
import type { Demand } from "../verifier";
import type { HeadingsOptions } from "./headings-options";

const trigger = lazyPattern(
  anyOf(
    // `the headings "Aims" and "Risks"`, "these sections, in this order: Aims, Risks"
    String.raw`\b(?:(?:sub)?headings?|sections?|(?:section|markdown) (?:headers?|titles?)|(?<header>headers)|h[23]s)(?: (?:are|should be|must be))?(?:,? in (?:this )?order)?` +
      `(?: (?<naming>titled|called|named|labell?ed|headed|entitled))?(?=:| ${quotation}|(?<bare> [a-z]))`,
    // An outline, which is of headings when its lines are
    String.raw`\b(?:outline|structure)(?=:\s{1,4}#{1,4} )`,
    // `a "Risks" section`
    String.raw`(?<=\ban? )(?=${quotation} (?:section|heading)\b)`,
    String.raw`\bparts (?:titled|headed)(?= ${quotation})`,
    // `use "Aims" and "Risks" as headings`
    String.raw`(?<=\buse )(?=${quotation}(?:,?(?: and)? ${quotation}){0,12} as (?:the |your )?(?:section |sub)?head(?:ing|er))`,
  ),
  "gi",
);
const asksForThem = lazyPattern(
  String.raw`\b(?:with|use|using|includ\w{1,3}|contain\w{0,3}|have|has|add|under|into|required|need|want|follow|must be|forget|give it)\b[^:]{0,40}$|^\W*(?:the )?$`,
);
const aboutInput = lazyPattern(
  String.raw`\b(?:summari[sz]e|rewrite|proofread|translate|edit|review|from|each|format)\b[^,]{0,24}$`,
);
/** Names with neither a colon nor quotation marks may be a topic: "help with the section titled Risks". */
const ordersThem = lazyPattern(
  String.raw`(?:\b(?:use|using|include|including|add|under|have|contain|give it)|\b(?:write|draft|create|produce|prepare|make|organi[sz]e|structure|divide|split)\b.{0,120}\b(?:with|into)|^\W*) ?(?:(?:the|these|an?|one|two|three|four|five|\d|following|markdown) ){0,3}$`,
);
// Tables and requests have headers too.
const otherHeaders =
  /\b(?:table|csv|columns?|rows?|spreadsheet|https?|curl|request|api|e-?mail|include files?)\b/i;
const listLine = /^[ \t]*(?:[-*•]|\d{1,2}[.)]|#{1,6})[ \t]+(.*)$/;

export function readHeadings(task: TaskText): Demand<HeadingsOptions>[] {
  if (!/head|section|titled|h[23]s|outline|structure/i.test(task.instructions)) return [];
  return distinctDemands(findRequests(task, trigger()).map((mention) => readMention(task, mention)));
}

function readMention(task: TaskText, mention: Mention): Demand<HeadingsOptions> | null {
  const { before, range, groups } = mention;
  if (!asksForThem().test(before) || aboutInput().test(before) || isNegated(before.slice(-30))) return null;
  if (
    groups.header &&
    otherHeaders.test(task.instructions.slice(Math.max(0, range[0] - 300), range[1] + 300))
  )
    return null;
  if (groups.bare && !ordersThem().test(before)) return null;
  const quoted = readTerms(task, range[1]);
  const list = quoted?.quoted ? quoted : readNames(task.text, range[1]);
  const names =
    list?.terms.map((name) =>
      withoutFinalStop(name)
        .replace(/^#+ |\*\*/g, "")
        .trim(),
    ) ?? [];
  const isName = (name: string): boolean =>
    /^[\p{L}\p{N}][^[\]{}<>]{0,59}$/u.test(name) && name.split(" ").length <= 6 && !/\bX$/.test(name);
  if (!list || names.length > 100 || quoted?.alternatives || !names.every(isName)) return null;
  // Unquoted and in lower case, "sections: a summary, the risks" describes them instead of naming them.
  const fewest = groups.naming ? 1 : 2;
  if (!quoted?.quoted && (names.length < fewest || names.some((name) => /^(?:\p{Ll}|An? |One )/u.test(name))))
    return null;
  // With no colon, only capitals show that these are names, and "Results of my thesis" has run on past its name.
  if (
    groups.bare &&
    names.some((name) => /\d| (?:of|in|on|for|to|at|with|that|which|as|and|the|is|are)\b/.test(name))
  )
    return null;
  const ordered = /\bin (?:this |that )?order\b/i.test(before + mention.text + mention.after);
  return { options: { headings: names, ordered }, range: [range[0], list.end] };
}

/** Names after a colon: on the rest of the sentence, or as a list below it. */
function readNames(text: string, offset: number): { terms: string[]; end: number } | null {
  const [first = "", ...below] = text.slice(offset + 1, offset + 2000).split("\n");
  if (first.trim()) {
    const sentence = first.split(/[.!?](?:\s|$)|,? in (?:this|that) order/, 1)[0]?.trimEnd() ?? "";
    const names = sentence.replace(/\([^()]{0,80}\)/g, "");
    const terms = names.split(/[,;]| \/ /.test(names) ? /[,;](?: and )?| \/ | and (?=[^,;]*$)/ : " and ");
    return { terms, end: offset + 1 + sentence.length };
  }
  const list = { terms: [] as string[], end: offset + 1 + first.length };
  for (const line of below) {
    const name = listLine.exec(line.trimEnd())?.[1]?.split(/:| [-–—(]/, 1)[0];
    if (!name && (line.trim() || list.terms.length > 0)) break;
    if (name) list.terms.push(name);
    list.end += line.length + 1;
  }
  return list.terms.length > 0 ? list : null;
}
