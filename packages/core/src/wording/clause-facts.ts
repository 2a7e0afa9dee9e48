import { allMatches } from "../text/all-matches";
import { cardinal, cardinalValue } from "../text/cardinal";
import { findPaths } from "../text/find-paths";
import type { Range } from "../text/range";

export interface ClauseNumber {
  value: number;
  range: Range;
}

/** What code finds in a clause, and all that a proposal for it may use. */
export interface ClauseFacts {
  /** The clause with its terms and paths blanked out. */
  text: string;
  numbers: ClauseNumber[];
  /** What stands in quotation marks. */
  terms: string[];
  paths: string[];
}

/** Two to ten. The word for one is an article in most languages, and larger numbers come in digits. */
const numerals = [
  "dos tres cuatro cinco seis siete ocho nueve diez",
  "deux trois quatre cinq six sept huit neuf dix",
  "zwei drei vier fünf sechs sieben acht neun zehn",
  "due tre quattro cinque sei sette otto nove dieci",
  "dois|duas três quatro cinco seis sete oito nove dez",
  "twee drie vier vijf zes zeven acht negen tien",
  "dwa|dwie trzy cztery pięć sześć siedem osiem dziewięć dziesięć",
  "два|две три четыре пять шесть семь восемь девять десять",
];
const values = new Map(
  numerals.flatMap((line) =>
    line.split(" ").flatMap((forms, index) => forms.split("|").map((word) => [word, index + 2] as const)),
  ),
);
const ideographs = "一二三四五六七八九十";

const quotation =
  /"([^"\n]{1,200})"|[“„«「『] ?([^“”«»「」『』\n]{1,200}?) ?[”“»」』]|(?<![\p{L}\d])['‘]([^'‘’\n]{1,200})['’](?!\p{L})/gu;
const number = new RegExp(
  [
    String.raw`(?<![\d.,])[\d０-９]{1,3}(?:[.,  ]\d{3})+(?![\d.,]?\d)`, // 1.200
    String.raw`(?<![\d０-９]|\d[.,])[\d０-９]{1,7}(?![.,]?[\d０-９])`,
    String.raw`(?<![\p{sc=Latin}\p{sc=Cyrillic}])(?:${[...values.keys(), cardinal].join("|")})(?!\p{L})`,
    `(?<![${ideographs}])[${ideographs}](?<!一)(?=[つ個个点行文句段項种条回])`,
  ].join("|"),
  "giu",
);

/** A longer clause is cut for the planner, and stays open. */
export const longestClause = 600;

export function factsOf(whole: string): ClauseFacts {
  const clause = whole.slice(0, longestClause);
  const paths = findPaths(clause);
  const terms: string[] = [];
  let text = clause;
  for (const { range } of paths)
    text = text.slice(0, range[0]) + " ".repeat(range[1] - range[0]) + text.slice(range[1]);
  text = text.replace(quotation, (quoted: string, ...groups: unknown[]) => {
    const term = groups.slice(0, 3).join("").trim();
    // Japanese sets the titles of works in double corner brackets.
    if (term !== "" && !quoted.startsWith("『")) terms.push(term);
    return " ".repeat(quoted.length);
  });
  const numbers = allMatches(text, number).map(
    ({ 0: written, index }): ClauseNumber => ({
      value: numberValue(written),
      range: [index, index + written.length],
    }),
  );
  return { text, numbers, terms, paths: paths.map(({ path }) => path) };
}

function numberValue(written: string): number {
  const plain = written.normalize("NFKC").toLowerCase();
  if (/^\d/.test(plain)) return Number(plain.replace(/\D/g, ""));
  return values.get(plain) ?? (ideographs.indexOf(plain) + 1 || cardinalValue(plain));
}
