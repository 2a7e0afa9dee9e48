import { allMatches } from "./all-matches";
import { rangesBetween } from "./match-ranges";
import type { Range } from "./range";
import { oneOf, phrase, wordSet } from "./word-list";

/** Words that are no part of a name, so that with a capital they open a sentence. */
const sentenceOpeners: ReadonlySet<string> =
  wordSet(`a an the this that these those it its he his she her they their we our you your i my there here
  all any both each every either neither few many more most much no none nobody nothing one other others several some such
  another everyone everything everybody someone anyone two three four five who what when where which why how whether
  and but or so yet nor if unless although though because since while once until as after before however therefore thus
  then also still now today tomorrow yesterday later next soon first second meanwhile instead otherwise moreover
  furthermore nevertheless overall together only even just not never always often sometimes perhaps maybe yes
  about across at by despite during for from in into of on over through to under with within without
  am are is was were be do does did can could would should shall must might has have had
  please let thanks thank see bring come try use take make keep ask check remember`);

/** A reference to a source, which belongs to the sentence whose stop it follows. */
const citation = [
  /\[\^?[^\][\n]{1,60}\](?:\([^()\s]{1,500}\))?|\(\d{1,3}\)|[†‡]/, // [Smith 2020], [1](https://…)
  / ?\[\^?(?:[a-z]{0,8}[ :]{0,2})\d[\d,;:–\- ]{0,20}\](?:\([^()\s]{1,500}\))?/, // [1], [^2], [doc3], [cite: 4, 5]
  / ?\[\[\d{1,3}\]\](?:\([^()\s]{1,500}\))?| ?\(\[[^\][\n]{1,80}\]\([^()\s]{1,500}\)\)/, // ([example.org](https://…))
  / ?\[(?:Sources?|Ref|Citation): [^\][\n]{1,120}\]|\^\[?\d{1,3}\]?\^?/, // [Source: notes.pdf], ^1^
  /(?<=[a-z]{3}\.)\d{1,2}(?= [A-Z]|$)/, // a raised number, pasted as plain text
  / ?\([A-Z][^()\n]{1,60}, (?:19|20)\d\d[a-z]?\)/, // (Smith, 2020)
  / ?【[^【】\n]{1,80}】| ?\uE200[^\uE200\uE201\n]{1,120}\uE201/, // OpenAI's file and web search
  / ?[⁽]?[⁰¹²³⁴-⁹]{1,3}(?![⁰¹²³⁴-⁹])[⁾,˒⁻]?| ?<sup>[^<\n]{1,40}<\/sup>/,
].map(({ source }) => source);
const stop = /(?<![.!?…])[.!?…]+["'”’)\]*_]{0,4}|[。！？।؟]+[」』”]?/g;
const cited = new RegExp(citation.join("|"), "y");

/** A full stop after these belongs to the word, since a name or an example follows. */
const leadsOn = phrase`\b${oneOf("Mr, Mrs, Dr, Prof, Mt, vs, cf, approx, Fig, e\\.g, i\\.e")}$`;
/** A full stop after these may end the sentence too, which the next word tells. */
const abbreviations = [
  /\b(?:Ms|St|Jr|Sr)$|(?:\b[a-z]\.){1,3}[a-z]$|\bPh\.D$/i, // U.S.
  /\b(?:Gen|Sen|Rep|Rev|Gov|Capt|Lt|Col|Sgt|Hon|Ft|v)$/,
  /(?:^|[\s(])[A-HJ-Z]$/, // an initial
];
/** No name goes on from these, so any capital after them opens a sentence. */
const complete =
  /\b(?:[ap]\.m|\d{1,2}[ap]\.m|\d{1,6} ms|(?:an?|her|his|my) (?:M\.B\.A|Ph\.D|[BM]\.[AS])|\d{1,4} (?:B\.C(?:\.E)?|A\.D|C\.E)|(?:got|gets?|earned|scored) an? [a-f]|(?:plan|vitamin|option|type|grade|group|appendix|exhibit|series|hepatitis|gen|point|answer is) [a-z])$/i;
const street = /(?:\d|\b(?:on|at|along|down)) (?!Mount|Port|East)(?:[A-Z][a-z]+|\d+[a-z]{2}) St$/;
/** After "in the U.S." a name goes on in few ways, and a sentence opens in any. */
const country = /\b(?:in|to|from|across|throughout|outside|and) the U\.(?:S|K|S\.A)$/;
const ofCountry = new RegExp(
  String.raw`^ (?:\w+(?:['’]s|[.,;:)]|-| [A-Z\d]| of\b| and [A-Z]|$)|${oneOf(`Army, Navy, Marines?, Military, Senate, House, Congress, Parliament,
    Government, Cabinet, Treasury, Constitution, Capitol, Embassy, Census, Mint, Open, Code, Dollar, President, Championships?,
    Midwest, (?:North|South)(?:east|west)?, West, East, Pacific, Olympics?, [A-Z]+`)}\b)`,
);
/** "[^1]: Smith, 2020." is the other end of a citation. */
const footnote = /^\[\^\w{1,20}\]: .*/gm;
const ofTime =
  /^(?:[A-Z]{2,4}|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Eastern|Central|Mountain|Pacific|(?:Jan|Febr)uary|March|April|May|June|July|August|\w+ber)$/;
const listNumber = /(?:^|[\r\n])[\s#*>]{0,12}(?:\d{1,3}|[IVX]{1,4}|[a-z])$/;
/** These end a sentence only before a capital. */
const weakStop = new RegExp(
  String.raw`(?:\b${oneOf(`etc, Inc, Ltd, Co, Corp, Bros, Dept, Ave, Blvd, Rd, No, Vol, al, pp?, ft, lbs?, oz, tsp, tbsp,
    Jan, Feb, Mar, Apr, Aug, Sept?, Oct, Nov, Dec`)}\.|\.\.|…|["'”’)])$`,
);

/**
 * A sentence ends at a full stop, question mark or exclamation mark, so a heading or a lead-in belongs to the
 * sentence after it. Words left after the last mark are one more sentence.
 */
export function sentenceRanges(whole: string): Range[] {
  const text = whole.replace(footnote, (note) => " ".repeat(note.length));
  const breaks: Range[] = [];
  let end = 0;
  for (const { 0: mark, index } of allMatches(text, stop)) {
    if (index < end) continue;
    end = afterCitations(text, index + mark.length);
    if (/[.!?…]/.test(mark.charAt(0)) && /\S/.test(text.charAt(end))) continue;
    const before = text.slice(Math.max(0, index - 30), index).replace("\uFEFF", "");
    const after = text.slice(end, end + 30);
    if (mark[0] === "." && belongsToWord(before, after)) continue;
    if (weakStop.test(before + mark) && /^ (?:[a-z\d]|\(\d{4})/.test(after)) continue;
    breaks.push([end, end]);
  }
  return rangesBetween(text, breaks).filter((range) => /[\p{L}\p{N}]/u.test(text.slice(...range)));
}

/** The end of the last citation that white space follows. In "¹⁴C" the mark opens a word. */
function afterCitations(text: string, start: number): number {
  let end = start;
  cited.lastIndex = start;
  for (let count = 0; count < 20 && cited.test(text); count++) {
    if (!/\S/.test(text.charAt(cited.lastIndex))) end = cited.lastIndex;
  }
  return end;
}

function belongsToWord(before: string, after: string): boolean {
  if (leadsOn.test(before) || listNumber.test(before)) return true;
  if (!abbreviations.some((word) => word.test(before))) return false;
  if (/^[ \t]*[\r\n]/.test(after) && !/^\s*[a-z]/.test(after)) return false;
  // The "A" of "J. A. Smith" is another initial.
  const next = /^\s+["“*(]{0,2}(?![A-Z]\.)([A-Z][A-Za-z]*)(?![\w-])/.exec(after)?.[1];
  if (next === undefined) return true;
  if ((complete.test(before) || street.test(before)) && !ofTime.test(next)) return false;
  if (country.test(before) && !ofCountry.test(after)) return false;
  const word = next.toLowerCase();
  const opens =
    sentenceOpeners.has(word) ||
    /^\W+\w+n['’]t/.test(after) ||
    /(?:al|ate|ent|ous|ful|ing|ive)ly$/.test(word);
  return !opens || /^[A-Z]{2}/.test(next);
}
