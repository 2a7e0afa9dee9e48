import { allMatches } from "../../text/all-matches";
import { cardinal, cardinalValue } from "../../text/cardinal";
import { anyOf } from "../../text/pattern";
import type { Range } from "../../text/range";

export interface FoundNumber {
  value: number;
  /** The other reading of 1.234 or 1,234. */
  otherwise?: number;
  /** How many digits it has after the point. */
  decimals: number;
  percent: boolean;
  inWords: boolean;
  /** The word that follows it, in lower case. */
  unit: string;
  range: Range;
}

const digits = anyOf(
  String.raw`\d{1,3}(?:(?:\{,\}|\\,|[ '’])\d{3}){1,6}(?!\d)(?:[.,]\d{1,20})?`, // 1 234,5 and 1{,}234
  String.raw`\d{1,3}(?:,\d{2,3}){0,5},\d{3}(?!\d)(?:\.\d{1,20})?`, // 1,234.5 and 1,23,456
  String.raw`\d{1,3}(?:\.\d{3}){1,6},\d{1,20}|\d{1,3}(?:\.\d{3}){2,6}(?!\d)`, // 1.234,5
  String.raw`\d{1,40}(?:\.\d{1,40}|,\d{1,20}(?![,\d]\d))?(?:e[-+]?\d{1,3})?|\.\d{1,20}`, // 12, 0.5, 3,5 and 1e6
);
const scales: Record<string, number> = { k: 1e3, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 };
const currency = String.raw`(?:\\?\p{Sc}|(?:USD|EUR|GBP|CHF|Rs\.?) ?)`;
const amount = anyOf(
  String.raw`(?:(?<whole>\d{1,9}) ?)?\\[dt]?frac\{(?<top>-?\d{1,9})\}\{(?<bottom>\d{1,9})\}`,
  String.raw`(?:(?<mixed>\d{1,9}) )?(?<over>\d{1,9})[/⁄](?<under>\d{1,9})(?![/\d]|\.\d)`,
  String.raw`(?<before>\d{0,9}) ?(?<glyph>[¼½¾⅓⅔⅛])`,
  `(?<digits>${digits})`,
  String.raw`(?<words>zero\b|${cardinal})(?<more>(?<=thousand),? (?:and )?${cardinal})?`,
);
const pattern = new RegExp(
  String.raw`(?<![\p{sc=Latin}\d_.^])(?! )(?<sign>(?<![)%])[-−–]|minus |negative )?${currency}?(?<inner>[-−])?${amount}` +
    String.raw`(?<scale>k\b| (?:thousand|million|billion|trillion)\b)?(?<percent> ?\\?%| per ?cent\b)?`,
  "giu",
);

function digitsValue(written: string): Pick<FoundNumber, "value" | "otherwise" | "decimals"> {
  const text = written.replace(/\{,\}|\\,|[ '’]/g, "");
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(written)) {
    const [grouped, decimal] = [Number(text.replace(/[.,]/, "")), Number(text.replace(",", "."))];
    return text.includes(",")
      ? { value: grouped, otherwise: decimal, decimals: 0 }
      : { value: decimal, otherwise: grouped, decimals: 3 };
  }
  const marks = text.match(/[.,]/g) ?? [];
  const onlyGroups = marks.length > 1 && marks.every((mark) => mark === marks[0]);
  const plain = onlyGroups
    ? text.replace(/[.,]/g, "")
    : text.replace(/[.,](?=.*[.,])/g, "").replace(",", ".");
  return { value: Number(plain), decimals: /\.(\d+)/.exec(plain)?.[1]?.length ?? 0 };
}

function amountOf(parts: Record<string, string | undefined>): ReturnType<typeof digitsValue> {
  if (parts.digits) return digitsValue(parts.digits);
  if (parts.words)
    return { value: cardinalValue(parts.words) + cardinalValue(parts.more ?? ""), decimals: 0 };
  const [top, bottom] = parts.glyph?.normalize("NFKC").split("⁄") ?? [
    parts.top ?? parts.over,
    parts.bottom ?? parts.under,
  ];
  const whole = Number(parts.whole ?? parts.mixed ?? parts.before ?? 0);
  return { value: whole + Number(top) / Number(bottom), decimals: 0 };
}

/** The numbers of a text, however they are written. */
export function findNumbers(text: string): FoundNumber[] {
  return allMatches(text, pattern).map(({ 0: match, index, groups: parts = {} }) => {
    const end = index + match.length;
    const { value, otherwise, decimals } = amountOf(parts);
    const factor =
      (parts.sign || parts.inner ? -1 : 1) * (scales[parts.scale?.trim().toLowerCase() ?? ""] ?? 1);
    return {
      value: value * factor,
      otherwise: otherwise && otherwise * factor,
      decimals,
      percent: parts.percent !== undefined,
      inWords: parts.words !== undefined,
      unit: /^[* ]{0,3}([\p{L}€°]{1,20})/u.exec(text.slice(end, end + 24))?.[1]?.toLowerCase() ?? "",
      range: [index, end],
    };
  });
}
