import { oneOf, phrase } from "../../text/word-list";
import type { CodeLine } from "./code-lines";
import type { Gap } from "./gap";

const work = oneOf(`code, logic, implementations?, functionality, algorithm, handling, processing, validation,
  calculations?, computations?, methods?, functions?, handlers?, routes?, cases, tests?, content, stuff, styles, steps`);
const parts =
  oneOf(`${work}, class, file, script, program, components?, app, application, config(?:uration)?, fields,
  properties, imports, endpoints, entries, items, rows, html, css`);
const write = oneOf(
  "add, insert, put, write, place, implement, define, include, fill in, perform, provide, do",
);

/** Each is tried on the words of a comment. */
const notes = [
  /^\W{0,3}(?:todo\b|fixme\b|to[- ]do:)|\b(?:TODO|FIXME|TBD):/i, // TODO: parse the file
  phrase`\b${work}\b.{0,80}\b(?:go(?:es)?|comes?|belongs) here\b`, // the retry logic goes here
  phrase`^(?:\w+ ){0,4}${work} here\W*$`, // your code here
  phrase`\b${write}\b.{0,60}\b${work}\b.{0,60}\bhere\b`, // add the sorting code here
  phrase`^implement\b.{0,100}\b(?:here|yourself|as needed|later)\b|^(?:implement|add|insert|write) your (?:own )?(?:\w+ ){0,4}${work}\b`,
  phrase`\b(?:here,?|this is where) (?:is where )?(?:you|we|one)(?:'d| would| should| need to| will need to)\b`, // here you would call the API
  phrase`\byou(?:'d|'ll| would| will)? (?:need|have) to (?:implement|write)\b|\byou(?:'d| would| should) (?:\w+ly )?(?:implement|\w+\b.{0,60}\bhere\b)`,
  phrase`^in (?:an? )?(?:real|actual|production|practice)\b.{0,40}\b(?:you|we|this)(?:'d| would)\b`, // in a real app you would
  phrase`\bplaceholder (?:for (?:\w+ ){0,5})?${work}\b|^(?:(?:this is )?(?:just )?an? )?(?:placeholder|stub)(?:$|[.:,;]| -| for (?:the )?(?:actual|real))`,
  phrase`\b(?:dummy|fake|stub|mock) (?:implementation|logic)\b|\b(?:actual|real) (?:\w+ )?${work} (?:would|will|should|depends|needed|required)\b`,
  /^fill (?:this|me|it) in\b/i,
  phrase`\breplace (?:\w+ ){0,3}with (?:(?:your|the|an?|actual|real|own) ){1,3}(?:\w+ ){0,3}(?:logic|implementation|algorithm|calls?\b|code\W*$)`,
  phrase`\b(?:not (?:yet )?implemented|to be (?:implemented|written|completed)|left (?:as an exercise|(?:up )?to (?:you|the reader))|needs (?:to be implemented|implementing))\b`,
  phrase`\b(?:left )?for you to (?:fill in|implement|write|finish|complete)\b|^(?:XXX\W{1,3})?(?:finish|implement) (?:this|me)\W*$|^coming soon\W*$`,
  phrase`\b(?:plug|hook|wire|swap) (?:\w+ )?(?:in|up)(?: to)? your(?![\w-])`, // wire this up to your database
  phrase`\b(?:stub(?:bed)?|fak(?:ed?|ing)|hard-?cod(?:ed?|ing)|mock(?:ed|ing)?|simulat(?:ed?|ing))\b.{0,40}\bfor now\b`,
  phrase`\ban? (?:real|full|proper|production) (?:version|implementation|app|system) would\b`,
  phrase`^(?:actual|real) (?:\w+ ){1,2}(?:omitted|not shown)\b|^(?:mock|dummy|fake)\b.{0,40}\breplace\b|^fill in the (?:details|rest)\W*$`,
];

const elisions = [
  /^[([]?(?:\.{3,4}|…|etc\.{0,3}|and so on\W*)[)\]]?$/i, // ...
  phrase`^\W*(?:the )?(?:rest|remainder) of (?:the |your |my )?(?:\w+ ){0,2}${parts}\b(?! (?:is|are) (?!(?:the )?same|unchanged|omitted|identical|similar|as |left|not shown))`, // rest of the code
  phrase`^(?:\.{3}|…) ?\(?(?:the |your |all )?(?:other|more|existing|previous|remaining|same|similar|rest|continue|additional|repeat|and so on)\b`,
  phrase`^(?:your |the )?(?:other|more|existing|previous|remaining|additional) (?:\w+ ){0,2}${parts}(?: here)? ?(?:\.{3}|…)$|^(?:your )?existing code$`,
  phrase`\b(?:omitted|truncated|skipped|left out|not shown) for (?:brevity|simplicity|space)\b|\b${work} (?:details )?(?:omitted|not shown)\b|\bdetails (?:omitted|skipped)\W*$`,
  phrase`^\W*(?:(?:the )?rest (?:is )?(?:omitted|unchanged|as before)|(?:same )?as before)\W*$|^\(unchanged\)$|^and so on for\b|^keep your existing\b`,
  phrase`\b${parts} (?:remains?|stays?) (?:the same|unchanged)\b`,
  phrase`^\W*(?:all |the )?(?:other|remaining|existing|previous) (?:\w+ ){1,2}(?:(?:is|are) )?(?:unchanged|as before|omitted)\W*$`, // other functions unchanged
];

/** Every elision has one of these, and most comments have none. */
const mayElide =
  /\.{3}|…|etc|so on|rest|remain|existing|omit|truncat|skipped|left out|not shown|stay|before|unchanged/i;

/** These may head the code that they describe, so they count only where no code follows. */
const trailing = [
  /^(?!we\b|note\b|the\b|this\b|it\b|no\b).*\bhere\W{0,3}$/i, // decode the packet here
  phrase`^(?:do (?:something|stuff)|${write} (?:the |some )?(?:\w+ ){0,3}(?:logic|code|implementation))\b`,
  /^(?!output|prints?|returns?|e\.g|=>)[a-z][^:]*[a-z] ?(?:\.{3}|…)$/i, // handle the other keys...
  phrase`^(?:other|remaining) (?:\w+ )?${work}$|^(?:handle|add|define) (?:the )?(?:other|remaining) .{0,40}\bsimilarly\b`,
  phrase`^(?:implement|your ${work}|(?:\w+ )?${work} (?:to|for)|continue (?:with|for)|repeat (?:\w+ ){0,2}for|(?:do the same|similar(?:ly)?(?: \w+)?) for)\b`,
  phrase`\b(?:plug|hook|wire|swap) (?:\w+ )?(?:in|up)(?: to)? (?:an?|the) (?:real|actual)(?![\w-])`,
  phrase`^stubbed\b|^pretend (?:that )?we\b|\b(?:we|you)(?:'d| would) (?:normally|typically|usually)\b`,
];

/** The reader is asked for a value of their own, which no answer could supply. */
const fillIn = phrase`\b(?:replace|change|enter|paste|your|actual)\b.{0,40}\b${oneOf(
  "keys?, tokens?, passwords?, credentials?, secrets?, urls?, paths?, ids?, address, ssid, e-?mail, \\w*name, values?, port, domain",
)}\b`;
const extra =
  /\b(?:if (?:needed|necessary|required|desired|any|you)|optional(?:ly)?)\b|\b(?:more|additional|any) .{0,40}as needed/i;
const offer = /\byou (?:can|could|may|might)\b/i;
const coreWork = /\b(?:logic|implement\w*|code|algorithm)\b/i;
/** "Nothing to do here", "Todo list state" */
const onlyLooksLikeNote =
  /\b(?:starts?|ends?|stops?|from|up to|nothing|done|reach\w*|get|got) (?:\w+ ){0,2}here|^to-?do (?:list|item|app|model)/i;
const emptyStatement =
  /^(?:[}\])]|pass$|return(?: (?:None|null|nil|true|false|0|\[\]|\{\}|""))?;?$|\w+ = (?:None|null);?$)/i;

/** "Add authentication here", above a line that only hands back what it had. */
const ordersWork = /^(?:add|insert|call|perform) .{3,60} here\W*$/i;
const bareReturn = /^return \w+;?$/;

/** Whether a comment only asks for a value or offers an extra. */
export function isHarmless(comment: string): boolean {
  return extra.test(comment) || ((fillIn.test(comment) || offer.test(comment)) && !coreWork.test(comment));
}

export function commentGaps(lines: CodeLine[]): Gap[] {
  const idle = headNothing(lines);
  return lines.flatMap(({ code, comment, range }, index): Gap[] => {
    if (!comment || isHarmless(comment) || onlyLooksLikeNote.test(comment)) return [];
    const matches = (patterns: RegExp[]): boolean => patterns.some((pattern) => pattern.test(comment));
    if (mayElide.test(comment) && matches(elisions)) return [{ kind: "elision", range }];
    const isLeftOpen =
      code === "" && ordersWork.test(comment) && bareReturn.test(lines[index + 1]?.code ?? "");
    return matches(notes) || isLeftOpen || (idle[index] && matches(trailing))
      ? [{ kind: "note", range }]
      : [];
  });
}

/** For each line, whether it is part of a comment with no working code under it. */
function headNothing(lines: CodeLine[]): boolean[] {
  const idle = new Array<boolean>(lines.length);
  for (let index = lines.length - 1; index >= 0; index--) {
    const { code, indent } = lines[index] as CodeLine;
    const next = lines[index + 1];
    const stops = !next || next.afterBlank || next.indent < indent || emptyStatement.test(next.code);
    idle[index] =
      code === "pass" || (code === "" && (stops || (next?.code === "" && idle[index + 1] === true)));
  }
  return idle;
}
