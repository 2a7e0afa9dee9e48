import type { Range } from "../../text/range";

/** A figure, a date or an id. Two that share a key say the same. */
export interface Figure {
  range: Range;
  /** Each way of reading a date, a time or an id. */
  keys: string[];
  /** Each way of reading a number, with the worth of its last digit: 1.2k is 1200 to the nearest 100. */
  amounts: { value: number; step: number }[];
  /** What it says besides, as a date says its year. */
  implies: string[];
}

const months = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const monthName =
  "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
const month = String.raw`(?:${monthName})\b\.?`;
const day = String.raw`\d{1,2}(?:st|nd|rd|th)?(?!\w|[.,:]\d{1,3}\b)`;
const year = String.raw`[12]\d{3}\b`;
const half = String.raw` ?[ap]\.?m\b`;
const scales: Record<string, number> = {
  k: 1e3,
  thousand: 1e3,
  m: 1e6,
  mn: 1e6,
  million: 1e6,
  b: 1e9,
  bn: 1e9,
  billion: 1e9,
  trillion: 1e12,
};
const digits = String.raw`\d{1,3}(?:[,.'’ \u00A0\u202F]\d{3}(?!\d)){1,6}(?:[.,]\d{1,12})?|\d{1,30}(?:[.,]\d{1,12})?`;

/** In the order in which they are tried. Every repeat is bounded, so reading takes linear time. */
const forms = {
  iso: String.raw`[12]\d{3}[-/.][01]?\d[-/.][0-3]?\d(?!\d|-\w)T?`, // 2026-03-03
  numeric: String.raw`[0-3]?\d(?:/[0-3]?\d/(?:\d\d){1,2}|[-.][0-3]?\d[-.]${year})(?!\d)`, // 3/3/26
  spelled: `${day}[ -](?:of )?${month}(?:(?:, |[ -])${year})?|${month} (?:${day}(?:, ?${year}| ${year})?|${year})`, // 3 March 2026
  time: String.raw`[0-2]?\d(?:(?::[0-5]\d){1,2}(?!\d)(?:${half})?|${half})`, // 2:30 pm
  version: String.raw`v?\d{1,4}(?!(?:\.\d{3}){2})(?:\.\d{1,4}){2,3}`, // 2.14.1
  // $1,200.50, 1.2k, 15%, 30-day
  amount: String.raw`(?:usd|eur|gbp|chf)?(?<digits>${digits})(?: ?(?<percent>%|per ?cent\b)|(?<scale>[kmb]| ?(?:bn|mn|thousand|million|billion|trillion))\b|(?![a-z]{0,40}\d|[-_][a-z]{1,40}\d|-\d{1,40}[a-z]{1,40}[\d-]))`,
  id: String.raw`(?=[a-z_-]{0,40}\d)[a-z\d]{1,64}(?:[-_][a-z\d]{1,64}){0,8}`, // ORD-4417
};

const figure = new RegExp(
  String.raw`(?<![a-z\d])(?:${Object.entries(forms)
    .map(([name, form]) => `(?<${name}>${form})`)
    .join("|")})|(?<=\dT)(?<clock>\d\d:\d\d)`,
  "gi",
);

export function* readFigures(text: string): Generator<Figure> {
  for (const { 0: whole, index, groups = {} } of text.matchAll(figure)) {
    const words = whole.toLowerCase();
    const numbers = (words.match(/\d+/g) ?? []).map(Number);
    const [a = 0, b = 0, c = 0] = numbers;
    const length =
      whole.length -
      Number(Boolean(groups.iso || groups.spelled) && /[t.]$/.test(words) && !/[a-z]{2}$/.test(words));
    const found: Figure = { range: [index, index + length], keys: [], amounts: [], implies: [] };
    if (groups.iso) yield dated(found, [[a, b, c]]);
    else if (groups.numeric) {
      const full = c < 100 ? 2000 + c : c;
      yield dated(found, [
        [full, b, a],
        [full, a, b],
      ]);
    } else if (groups.spelled) {
      const named = months.findIndex((name) => words.includes(name)) + 1;
      yield dated(found, [
        [numbers.find((number) => number > 99), named, numbers.find((number) => number <= 99)],
      ]);
    } else if (groups.time || groups.clock) {
      const hour = /[ap]/.test(words) ? (a % 12) + (words.includes("p") ? 12 : 0) : a;
      yield { ...found, keys: [`${hour}:${b}`], implies: [`${hour % 12 || 12}:${b}`] };
    } else if (groups.digits) {
      const scale = scales[groups.scale?.trim().toLowerCase() ?? ""];
      // "5m" may be five metres.
      const factors = groups.percent
        ? [1, 0.01]
        : scale
          ? [scale, ...(groups.scale?.length === 1 ? [1] : [])]
          : [1];
      yield { ...found, ...amountOf(groups.digits, factors) };
    } else {
      const key = words.replace(/^v(?=\d+\.)|[-_]/g, "");
      yield { ...found, keys: [key], implies: words.match(/\d+/g) ?? [] };
    }
  }
}

type Day = [year: number | undefined, month: number, day: number | undefined];

function dated(found: Figure, readings: Day[]): Figure {
  const key = (parts: Day): string => parts.join("/");
  return {
    ...found,
    keys: readings.map(key),
    implies: readings.flatMap(([y, m, d]) => [
      key([y, m, undefined]),
      key([undefined, m, d]),
      `${y}`,
      `${d}`,
    ]),
  };
}

/** "1,200" and "1.200" are each read both ways, and "100 200" may be two numbers. */
function amountOf(written: string, factors: number[]): Pick<Figure, "keys" | "amounts" | "implies"> {
  const parts = written.split(/\D/);
  const marks = written.match(/\D/g) ?? [];
  const last = parts.at(-1) ?? "";
  const mayBeFraction =
    /^[.,]$/.test(marks.at(-1) ?? "") && (marks.length === 1 || marks.at(-1) !== marks[0]);
  const mayBeWhole =
    marks.length === 0 || (last.length === 3 && new Set(marks).size === 1 && parts[0] !== "0");
  const steps = [...(mayBeWhole ? [1] : []), ...(mayBeFraction ? [10 ** -last.length] : [])];
  // Too long for a float, it is an id.
  if (parts.join("").length > 15 && marks.length === 0) return { keys: [written], amounts: [], implies: [] };
  const amounts = steps.flatMap((step) =>
    factors.map((factor) => ({ value: Number(parts.join("")) * step * factor, step: step * factor })),
  );
  return {
    keys: marks.length === 0 && factors.length === 1 && factors[0] === 1 ? [written] : [],
    amounts,
    implies: parts.length > 1 && !written.includes(".") ? parts : [],
  };
}
