import { parseDocument } from "../../text/document";
import { oneOf, phrase } from "../../text/word-list";
import type { Evidence } from "../verifier";
import { type Equation, findEquations } from "./find-equations";
import type { Token } from "./tokens";

/** In these, 7 + 8 need not be 15. */
const otherSystem = phrase`\b${oneOf(`mod(?:ulo)?(?= ?\\(?[\\da-z]\\b| \\d), pmod, bmod, (?:modular|clock) arithmetic, finite field, GF(?=\\(),
  binary(?! search| tree| classif), hex(?:adecimal)?, octal, base[- ](?!10\\b)(?:\\d+|two|three|five|eight), boolean, xor, bitwise,
  overflows?, concatenat\\w+, numerology, digital root`)}\b|≡|ℤ`;
const asksForFalsehood = phrase`\b${oneOf(`(?:wrong|incorrect|false|fake|faulty|bad) (?:equation|sum|answer|statement|calculation|math|arithmetic|proof|solution)s?,
  true(?: or |/)false, (?:deliberate|intentional)\\w*, on purpose, riddles?, puzzles?, brain ?teasers?, jokes?, fallacy, distractors?`)}\b`;
const disowned = phrase`\b${oneOf(`wrong(?:ly)?, incorrect(?:ly)?, false(?:ly)?, untrue, invalid, mistakes?, mistaken(?:ly)?, errors?, erroneous\\w*,
  miscalculat\\w+, typo, contradict\\w+, impossible, absurd, nonsense, should (?:be|have|read), instead of, oops, wait,
  claim\\w*, insist\\w*, believ\\w+, wrote, writes, (?:you|he|she|they|who|student) (?:said|says?|got|put), suppose, pretend,
  (?:not|isn['’]t|doesn['’]t|never|cannot|can['’]t) (?:be )?(?:true|correct|right|equal|hold|work|possible|valid|the case|say|write),
  incorrect[oae]s?, fals[oa], faux, fausse, erreur, falsch, fehler, errad[oa], sbagliat[oa]`)}\b|[✗✘❌≠]|\\neq?\b|~~|[误錯错誤]|間違`;
const supposed = /\b(?:if|whether|(?:says?|said|thinks?|prove[sd]?|proof|told \w+) that)\W{1,4}$/i;
const roughly = /\b(?:approx\w*|roughly|rounded|rounding|estimat\w+|nearest|or so)\b/i;
/** Said as sayings far more often than as sums. */
const sayings = new Set(["1+1=3", "2+2=5", "1+1=1", "1+1=11"]);
const reach = 160;

export function keyOf(side: Token[]): string {
  return side
    .map(({ kind, text }) => (kind === "number" ? text.replaceAll(",", "") : kind === "word" ? "" : kind))
    .join("");
}

/** Gives a test of whether the answer stands by an equation, whose left side comes to `value`. */
export function assertionTest({
  deliverable: { text },
  task,
  context,
}: Evidence): (equation: Equation, value: number) => boolean {
  if (otherSystem.test(task) || otherSystem.test(text) || asksForFalsehood.test(task)) return () => false;
  const whole = ({ left, right }: Equation): string => `${keyOf(left)}=${keyOf(right)}`;
  // Marks that hide an equation from the check do not keep it from being given.
  const given = [task, ...context.map(({ content }) => content)].flatMap((source) =>
    findEquations(parseDocument(source.replace(/[`~?!"“”']|^[ \t>]+/gm, " ").replace(/^ +/gm, ""))).map(
      whole,
    ),
  );
  const known = new Set(given);
  return (equation, value) => {
    const [start, end] = equation.range;
    const key = whole(equation);
    if (known.has(key) || (sayings.has(key) && text.length > 200 && !/\d ?\+ ?\d/.test(task.slice(0, 2_000))))
      return false;
    const before = text.slice(Math.max(0, start - reach), start);
    const after = text.slice(end, end + reach);
    if (isQuoted(before, after) || supposed.test(before) || /^\W{0,4}no\b/i.test(after)) return false;
    const near = before + after;
    const said = Number(keyOf(equation.right));
    return !disowned.test(near) && !(roughly.test(near) && Math.abs(said - value) <= Math.abs(value) * 0.1);
  };
}

/** The value of a JSON field is the answer's own word. */
function isQuoted(before: string, after: string): boolean {
  return /(?<!": ?)["“][^"“”\n]{0,40}$/.test(before) && /^[^"“”\n]{0,40}["”]/.test(after);
}
