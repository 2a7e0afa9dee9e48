import type { Case } from "../case/case";
import { isDirect, modifiersOf, replacesRead } from "../case/check-modifiers";
import { type Check, isSamePassage, type Passage, type Plan, type PlannedDemand } from "../case/plan";
import { InputError } from "../input-error";
import { parseInput } from "../parse/parse-input";
import { excerpt } from "../text/format";
import { wordRanges } from "../text/words";
import { languages, onlyFromFile, requireTransform } from "../verifiers/check-subject";
import { describeCheck } from "../verifiers/negate";
import type { Registry, Verifier } from "../verifiers/verifier";
import { findQuote, namedBy } from "./find-quote";
import { checkOf, differingOptions, isSameCheck, isSameSubject } from "./read-checks";

type Edits = Pick<Case, "task" | "system" | "checks" | "waive"> & Pick<Plan, "conversation">;
type GivenCheck = NonNullable<Case["checks"]>[number];

/** What the rules made of a task. */
interface Reading {
  checks: Check[];
  unread: Passage[];
  /** Those of `unread` that the case's expected answer settles. */
  covered?: Passage[];
}

/** Applies a case's `checks` and `waive`. A demand that was read and has lost its check is waived. */
export function applyEdits(
  input: Edits,
  reading: Reading,
  verifiers: Registry,
): { checks: Check[]; demands: PlannedDemand[] } {
  const given = input.checks ?? [];
  for (const { verifier, transform } of given) {
    requireTransform(transform, verifiers);
    if (verifiers.some(({ id }) => id === verifier)) continue;
    if (languages.includes(verifier)) throw new InputError(`A ${verifier} check ${onlyFromFile}.`);
    const known = verifiers.flatMap(({ id, unlisted }) => (unlisted ? [] : id)).join(", ");
    throw new InputError(`There is no verifier "${excerpt(verifier, 60)}". Use one of: ${known}.`);
  }
  const all = [...reading.checks.flatMap(({ source }) => source ?? []), ...reading.unread];
  const waived = (input.waive ?? []).flatMap((quote) =>
    namedBy(findQuote(input, quote, "The waived demand"), all),
  );
  const covered = [...(reading.covered ?? [])];

  const checks = verifiers.flatMap((verifier) => {
    const read = reading.checks.filter((check) => check.verifier === verifier.id);
    const own = given.filter((entry) => entry.verifier === verifier.id);
    const beside: Check[] = [];
    const replacesAll = own.some(replacesRead);
    const replaced = [...waived];
    const added = own.flatMap((entry) => {
      if (entry.demand === undefined) {
        const made = givenCheck(verifier, entry, null);
        if (!replacesRead(entry)) beside.push(...made);
        return made;
      }
      const places = findQuote(input, entry.demand, `The ${verifier.id} check's demand`);
      const [first = places[0], ...others] = namedBy(places, all).filter(
        (passage) => !reading.unread.includes(passage) || !saysMore(passage, entry.demand ?? ""),
      );
      replaced.push(first, ...others);
      if (entry.enabled !== false) covered.push(first, ...others);
      return givenCheck(verifier, entry, first);
    });
    const kept = read.filter(({ source }) => !replacesAll && !isAmong(source, replaced));
    const isStanding = verifier.standing && !(input.conversation && verifier.notInConversation);
    // No draft could pass both a standing check and its opposite.
    if (isStanding && own.length + read.length === beside.length && !beside.some(({ not }) => not))
      return [checkOf(verifier, defaultsOf(verifier), "standing", null), ...beside];
    const dropped = read.filter((check) => !kept.includes(check));
    return [...kept, ...withSources(added, dropped, beside)].sort(byPlace(kept.length > 0));
  });

  const sources = [...covered, ...checks.flatMap(({ source }) => source ?? [])];
  const demands = new Map<string, PlannedDemand>();
  const mark = (passages: Passage[], checkedBy: PlannedDemand["checkedBy"]): void => {
    for (const passage of passages)
      demands.set(`${passage.system}${passage.range}`, { ...passage, checkedBy });
  };
  // Each overrides those before it.
  mark(all, "waived");
  mark(reading.unread, null);
  mark(waived, "waived");
  mark(sources, "code");
  return { checks, demands: [...demands.values()].sort(inReadingOrder) };
}

/** A check for "5 Städte" does not cover "Nenne 5 Städte in alphabetischer Reihenfolge". */
function saysMore({ text }: Passage, quote: string): boolean {
  return wordRanges(text).length - wordRanges(quote).length > 2;
}

function givenCheck(verifier: Verifier, entry: GivenCheck, source: Passage | null): Check[] {
  if (entry.enabled === false) return [];
  const options = parseInput(verifier.options, entry.options ?? {}, `The ${verifier.id} check is invalid`);
  if (entry.weight !== undefined && (entry.tell || source))
    throw new InputError(
      `The ${verifier.id} check has a weight, but only hidden tests are weighed. Remove its weight, or its ${entry.tell ? "tell" : "demand"}.`,
    );
  if (entry.file !== undefined && (entry.raw || entry.transform))
    throw new InputError(`The ${verifier.id} check names a file, but raw and transform read the reply.`);
  const isStanding = verifier.standing && isDirect(entry) && entry.weight === undefined;
  const check = checkOf(verifier, options, isStanding ? "standing" : "user", source);
  const runsAnyway =
    isStanding && isSameCheck(check, checkOf(verifier, defaultsOf(verifier), "standing", null));
  return [
    {
      ...check,
      ...modifiersOf(entry),
      ...(entry.not && { asked: describeCheck(verifier, options, true), path: undefined }),
      ...(entry.file !== undefined && { file: entry.file }),
      ...(!entry.tell && !runsAnyway && { test: true }),
    },
  ];
}

/** A given check stands for the one that it most resembles, and so keeps that one's words and file. */
function withSources(added: Check[], dropped: Check[], beside: Check[]): Check[] {
  const pairs = added
    .filter((check) => !beside.includes(check))
    .flatMap((check) => dropped.map((read) => ({ check, read, gap: differingOptions(check, read).length })))
    .filter(({ check, read }) =>
      check.source ? isAmong(read.source, [check.source]) : isSameSubject(check, read),
    )
    .sort((a, b) => a.gap - b.gap);
  const partners = new Map<Check, Check>();
  const taken = new Set<Check>();
  for (const { check, read } of pairs) {
    if (partners.has(check) || taken.has(read)) continue;
    partners.set(check, read);
    taken.add(read);
  }
  return added.map((check) => {
    const read = partners.get(check);
    if (!read) return check;
    if (!isSameCheck(check, read)) return { ...check, source: read.source };
    // What the task itself says is no secret.
    const { test: _, ...told } = check;
    return { ...told, source: read.source, origin: "task" };
  });
}

function isAmong(passage: Passage | null, passages: Passage[]): boolean {
  return passage !== null && passages.some((other) => isSamePassage(passage, other));
}

function inReadingOrder(a: Passage, b: Passage): number {
  return Number(b.system ?? 0) - Number(a.system ?? 0) || a.range[0] - b.range[0] || b.range[1] - a.range[1];
}

/** An edited check keeps its place among those that were read, since the first file is the deliverable. */
function byPlace(isMixed: boolean): (a: Check, b: Check) => number {
  return (a, b) => (isMixed && a.source && b.source ? a.source.range[0] - b.source.range[0] : 0);
}

const defaults = new WeakMap<Verifier, unknown>();

function defaultsOf(verifier: Verifier): unknown {
  if (!defaults.has(verifier)) defaults.set(verifier, verifier.options.parse({}));
  return defaults.get(verifier);
}
