import type { Check } from "../case/plan";
import type { Registry } from "../verifiers/verifier";
import { type Cue, findCues, type Subject, unmistakable } from "./cues";

/** What some checks are known to measure, as their own descriptions and the words that they came from tell. */
export interface Measured {
  subjects: Set<Subject>;
  numbers: Set<number>;
  /** In lower case. */
  words: string;
}

/** A check of the first subject is often asked for in words of the others: "no capital letters". */
const related: Partial<Record<Subject, Subject[]>> = {
  case: ["letter", "word", "ban", "only", "language"],
  data: ["markup", "enclosure", "only"],
  section: ["markup", "paragraph"],
  paragraph: ["section"],
  list: ["markup"],
  markup: ["section", "enclosure", "word"],
  mark: ["enclosure", "edge", "markup"],
  edge: ["word", "letter", "position", "enclosure", "repetition", "sentence"],
  enclosure: ["edge", "sentence"],
  table: ["markup"],
  language: ["only"],
};

/** What a word of a check's description implies, where tasks say it otherwise. */
const implied: [RegExp, Subject[]][] = [
  [/\bitems?\b/, ["list"]],
  [/\b(?:bullet|highlighted)/, ["sample"]],
  [/\bseparated\b/, ["sample", "each"]],
  [/\bmarked\b/, ["sample", "each", "edge"]],
];

/** A check for a title says nothing of emoji, nor one for JSON of its keys. */
const kinds = new Set<Subject>(["mark", "data", "punctuation", "table"]);

const subjectsByCheck = new WeakMap<Check, Subject[]>();

function subjectsOf(check: Check): Subject[] {
  let subjects = subjectsByCheck.get(check);
  if (subjects) return subjects;
  const asked = `${check.verifier}, ${check.asked.replace(/".*"/, "")}`;
  const inSource = findCues(check.source?.text.slice(0, 300) ?? "").filter(
    ({ subject }) => !unmistakable.has(subject),
  );
  subjects = [
    ...[...findCues(asked), ...inSource].map(({ subject }) => subject),
    ...implied.flatMap(([word, more]) => (word.test(asked) ? more : [])),
  ].flatMap((subject) => [subject, ...(related[subject] ?? [])]);
  subjectsByCheck.set(check, subjects);
  return subjects;
}

export function measuredBy(checks: Check[], verifiers: Registry): Measured {
  const values = checks.flatMap(({ options }) => Object.values(options));
  return {
    subjects: new Set(checks.flatMap(subjectsOf)),
    numbers: new Set(values.filter((value) => typeof value === "number")),
    words: checks
      .map(({ verifier, asked, source, options }) => {
        const covered = verifiers.find(({ id }) => id === verifier)?.covers?.(options) ?? asked;
        return `${covered} ${source?.text.slice(0, 300)}`.toLowerCase();
      })
      .join(" "),
  };
}

export function isMeasured({ subject, words }: Cue, measured: Measured): boolean {
  return (
    measured.subjects.has(subject) && (!kinds.has(subject) || measured.words.includes(words.slice(0, 3)))
  );
}
