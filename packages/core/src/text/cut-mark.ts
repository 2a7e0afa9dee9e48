import type { Range } from "./range";
import { oneOf, phrase } from "./word-list";

const amount = String.raw`(?:[\d,]+|the rest|rest|remainder|remaining)(?: of)?(?: the)?(?: more| other| additional)?`;
const unit = oneOf(
  "lines?, rows?, characters?, chars, bytes, tokens, words, items, entries, records, pages?",
);
const whole = oneOf("output, content, text, file, response, message, document, results?, data");
const cut = oneOf("truncated, cut off, clipped, snipped, omitted, elided, not shown");

/** Each is tried on the words inside a pair of brackets or comment marks. */
const notices = [
  phrase`^(?:(?:the )?${whole} (?:(?:was|is|has been) )?)?(?:truncated|cut off|snip)(?:$|[:,;.]| (?:at|after|to|for|due|here|because|by|\d|[-–—]))`,
  phrase`^(?:${amount} )(?:(?:${unit}|${whole}) )?${cut}\b|^${whole} ${cut}$`, // 120 lines omitted
  phrase`^(?:showing|displaying) (?:only )?(?:the )?(?:first )?(?:${unit} )?\d[\d,]*(?: ?(?:-|–|to) ?\d[\d,]*)?(?: ${unit})? of \d`,
  phrase`^(?:and |\+ ?)?\d[\d,]* more ${unit}$|^(?:lines|rows) \d+ ?[-–] ?\d+ of \d+$`,
  phrase`^(?:the )?${whole} (?:continues$|has more ${unit}\b)|^continue[ds] in (?:the )?next (?:message|reply|response)$`,
];

const enclosed = /(?:\[|<!--|<|\(|\/\*)([^[\]<>()]{4,200})(?:\]|>|\)|\*\/)[\s.…*_]{0,8}$/;
const bare =
  /^(?:#|\/\/|--)? ?((?:\.{3}|…).{4,200})$|((?:\.{3}|…) ?truncated\W{0,4})$|^[-=*]{2,20} ?([a-z][^-=*]{3,80}?) ?[-=*]{2,20}$|^(\w{4,8} truncated)\.?$/i;

/** Within a text this turns a page, and at its end it promises more. "To be continued" ends a story. */
const promisesMore = /^[*_]{0,2}[[(][.… ]{0,4}cont(?:inue[ds]|['’]d)(?: below)?[.… ]{0,4}[\])][*_]{0,2}$/i;

/** The notice that a tool leaves where it cuts a text short, at the end of a line: "…[truncated]". */
export function findCutMark(line: string, isLast: boolean): Range | null {
  if (isLast && promisesMore.test(line)) return [0, line.length];
  if (!/trunc|cut off|clip|snip|omit|elid|show|display|more|continue|\d of \d/i.test(line)) return null;
  const offset = Math.max(0, line.length - 220);
  const tail = line.slice(offset);
  const match = enclosed.exec(tail) ?? bare.exec(tail);
  if (!match) return null;
  // "The mean is 3.14 (truncated)" is a remark on a figure.
  if (match[0].startsWith("(") && /\w[^.…]{0,3}$/.test(tail.slice(0, match.index))) return null;
  const words = (match[1] ?? match[2] ?? match[3] ?? match[4] ?? "").replace(
    /^[\s.…-]+|(?<![\s.…-])[\s.…-]+$/g,
    "",
  );
  return notices.some((notice) => notice.test(words)) ? [offset + match.index, line.length] : null;
}
