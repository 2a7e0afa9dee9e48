import { allMatches } from "../../text/all-matches";
import { findCutMark } from "../../text/cut-mark";
import type { Line } from "../../text/markdown-lines";
import { oneOf, phrase } from "../../text/word-list";
import type { Gap } from "./gap";

const parts =
  oneOf(`content, text, sections?, paragraphs?, chapters?, essay, article, story, report, list, items, entries,
  rows, code, analysis, explanation, introduction, conclusion, summary, examples, questions, steps, verses, document, body`);

/** "Remaining sections unchanged" */
const unchanged = phrase`^\W*(?:all |the )?(?:remaining|other|existing|previous|rest of(?: the)?) (?:\w+ ){1,2}(?:(?:is|are|remains?|stays?) )?(?:unchanged|the same(?: as before)?|as before|omitted)\W*$`;

/** Each is tried on the words in a pair of brackets. */
const bracketed = [
  phrase`^\W*(?:the )?(?:rest|remainder) of (?:the )?(?:\w+ )?${parts}\b`, // [Rest of the essay]
  phrase`^\W*(?:remaining|other) (?:\w+ ){0,2}${parts} (?:omitted|here|follow|would|go|continue)`, // [Remaining rows omitted]
  phrase`^\W*(?:continues?|repeat) (?:\w+ ){0,3}(?:for|with|until) (?:the )?(?:remaining|rest|other|all \d+|\w+ \d+ ?(?:-|–|to|through) ?\d+)`,
  phrase`^(?:insert|add|write) (?:the |an? |more )?(?:\w+ )?${parts} here$|^(?!your)(?:\w+ ){0,2}${parts} go(?:es)? here$`,
  phrase`\b${parts} (?:omitted|truncated) for (?:brevity|space|length)\b|^(?:todo\b.*|(?:${parts} )?to be (?:written|completed))$`,
  phrase`^(?:${parts}|details) (?:to be (?:added|written|filled in)|continues? (?:in the same|similarly|here))`,
  phrase`^(?:insert|add) (?:an? )?(?:more|detailed|full|remaining|further) ${parts}\b|^placeholder for (?:the )?${parts}\b`,
  phrase`^\W*continue (?:with|for) \w+ \d+ ?(?:-|–|to|through) ?\d+|^(?:the )?(?:remaining|other) (?:\w+ ){1,3}(?:are omitted|follows? the same)`,
  unchanged,
  phrase`^(?:sections?|chapters?|pages?) \d+ ?(?:-|–|to|through) ?\d+ (?:(?:are|remain|stay) )?(?:unchanged|the same|as before|omitted)\W*$`,
  phrase`^\W*(?:existing|previous|original) ${parts}(?: here\W*| ?(?:\.{3}|…))$`, // <!-- existing content here -->
];

/** In round brackets, this is what an invitation says. */
const toFollow = phrase`^\[(?:${parts}|details) to (?:follow|come)\W*$`;

const filler = /\blorem ipsum dolor\b|^\W{0,4}lorem ipsum\W{0,4}$/i;
const trailsOff = phrase`^\W*(?:and so (?:on|forth)|continue (?:\w+ ){0,3}) ?(?:for|through|until|with) (?:the )?(?:remaining|rest of|other \d)|^[^\w#]{0,4}TODO: (?:write|add|fill|finish|complete|expand)\b`;
/** A whole line that stands for the text. */
const standsIn = phrase`^\W{0,4}(?:TBD|${parts} (?:coming soon|goes here)|rest of the ${parts} goes here)\W{0,4}$`;
const handsOver = phrase`^I(?:'ll| will|'ve| have)? (?:leave|left) the (?:rest of the|remaining|other) ${parts} (?:for|to) you\b`;
const mayStandIn = /TBD|coming soon|goes here|^I.{1,7}le(?:ave|ft) /;
const admits = phrase`\b(?:function|method|class|logic|implementation)s? (?:is|are) (?:just |only |currently )?(?:an? )?(?:placeholder|stub)s?\b(?! (?:that|which|used))`;

/** Notices that a tool cut the text short. A quotation may be shortened so. */
export function cutGaps(lines: Line[]): Gap[] {
  return lines.flatMap(({ text, range, block }, index): Gap[] => {
    if (index > 0 && index === lines.length - 1 && /^\[(?:\.{3}|…)\]$/.test(text))
      return [{ kind: "cut", range }];
    const isShown = text.startsWith(">") || /["”`]$/.test(text) || block?.type === "table";
    const mark = isShown ? null : findCutMark(text, index > 0 && index === lines.length - 1);
    return mark ? [{ kind: "cut", range: [range[0] + mark[0], range[0] + mark[1]] }] : [];
  });
}

/** Filler text, and notes that stand where prose should be. */
export function proseGaps(lines: Line[]): Gap[] {
  return lines.flatMap(({ text, range }): Gap[] => {
    const at = (kind: Gap["kind"], index: number, length: number): Gap[] => [
      { kind, range: [range[0] + index, range[0] + index + length] },
    ];
    const latin = filler.exec(text);
    if (latin) return at("filler", latin.index, latin[0].length);
    if (text.startsWith(">")) return [];
    if (text.length < 200 && trailsOff.test(text)) return [{ kind: "elision", range }];
    if (text.length < 200 && mayStandIn.test(text) && (standsIn.test(text) || handsOver.test(text)))
      return [{ kind: "note", range }];
    const admission = text.includes("placeholder") || text.includes("stub") ? admits.exec(text) : null;
    if (admission) return at("note", admission.index, admission[0].length);
    const comment = /^<!--(.{4,160})-->$/.exec(text)?.[1]?.trim();
    if (comment && bracketed.some((pattern) => pattern.test(comment))) return [{ kind: "elision", range }];
    if (!text.includes("[") && (text.length > 180 || !text.includes("("))) return [];
    for (const { 0: whole, 1: words = "", index } of allMatches(text, /[[(]([^[\]()]{4,160})[\])](?!\()/g)) {
      const standsAlone = whole.startsWith("[") || whole.length > text.length - 12;
      if (standsAlone && (toFollow.test(whole) || bracketed.some((pattern) => pattern.test(words))))
        return at("elision", index, whole.length);
    }
    return [];
  });
}
