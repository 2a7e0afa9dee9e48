import type { Case } from "../case/case";
import { type Check, isSamePassage, type Plan } from "../case/plan";
import { InputError } from "../input-error";
import { parseInput } from "../parse/parse-input";
import { findQuote, namedBy, placesOf } from "../planner/find-quote";
import { makePlan, type PlanInput } from "../planner/make-plan";
import { isSameCheck } from "../planner/read-checks";
import type { GivenCheck } from "../suites/fill-check";
import { describeCheck } from "../verifiers/negate";
import type { Registry } from "../verifiers/verifier";
import { type Suggestion, suggestCheck } from "./suggest-check";

export interface PreviewedCheck {
  /** The entry of a case's `checks` that it is, or that would stand for it. */
  given: GivenCheck;
  origin: "task" | "suite" | "standing" | "user";
  /** Null where it is turned off or invalid. */
  asked: string | null;
  /** The texts of the demands that its quote means. */
  demands: string[];
  problem: string | null;
}

/** What the plan editor shows. An invalid edit is left out of `plan`, and says what is wrong with it. */
export interface PlanPreview {
  task: string;
  system: string | null;
  plan: Plan;
  /** What is wrong with the edits as a whole. */
  problem: string | null;
  /** The demands before any edit, each text once. */
  demands: { text: string; suggestion: Suggestion | null }[];
  /** The checks before any edit, then the case's own. */
  checks: PreviewedCheck[];
  waivers: { quote: string; demands: string[]; problem: string | null }[];
}

interface EditedCase {
  /** The case's own edits, with their variables still in them. */
  written: Pick<Case, "checks" | "waive">;
  /** As it would run. Its own edits come after the suite's. */
  edited: PlanInput;
  unedited: PlanInput;
  inherited: { written: GivenCheck; filled: GivenCheck }[];
}

export function previewEdits(
  { written, edited, unedited, inherited }: EditedCase,
  verifiers: Registry,
): PlanPreview {
  const before = makePlan(unedited, verifiers);
  const demands = before.demands ?? [];
  const meant = (quote: string | undefined): string[] =>
    quote ? namedBy(placesOf(edited, quote), demands).map(({ text }) => text) : [];
  const preview = (given: GivenCheck, filled: GivenCheck, origin: "suite" | "user"): PreviewedCheck => {
    const [asked, problem] = attempt(() => describe(edited, filled, verifiers));
    return { given, origin, asked, demands: meant(filled.demand), problem };
  };

  const own = paired(written.checks, edited.checks).map(([given, filled]) => ({
    filled,
    shown: preview(given, filled, "user"),
  }));
  const waivers = paired(written.waive, edited.waive).map(([quote, filled]) => {
    const [, problem] = attempt(() => findQuote(edited, filled, "The waived demand"));
    return { quote, demands: meant(filled), problem };
  });
  const [planned, problem] = attempt(() =>
    makePlan(
      {
        ...edited,
        checks: edited.checks?.filter(
          (check) => !own.some(({ filled, shown }) => filled === check && shown.problem),
        ),
        waive: edited.waive?.filter((quote) => placesOf(edited, quote).length > 0),
      },
      verifiers,
    ),
  );
  const plan = planned ?? before;

  const shared = inherited.map(({ written, filled }) => preview(written, filled, "suite"));
  const isShared = ({ verifier, source }: Check): boolean =>
    shared.some(
      ({ given, demands }) =>
        given.verifier === verifier && (!given.demand || demands.includes(source?.text ?? "")),
    );
  const read = before.checks.filter((check) => !isShared(check));
  const suggestions = new Map(
    demands.map((demand) => [
      demand.text,
      demand.checkedBy === "code" ? null : suggestCheck(demand, demands, verifiers),
    ]),
  );
  return {
    task: edited.task,
    system: edited.system || null,
    plan,
    problem,
    demands: [...suggestions].map(([text, suggestion]) => ({ text, suggestion })),
    checks: [
      ...read.map((check) => asPreviewed(check, read, plan)),
      ...shared,
      ...own.map(({ shown }) => shown),
    ],
    waivers,
  };
}

function asPreviewed(check: Check, read: Check[], plan: Plan): PreviewedCheck {
  const { verifier, options, source, file } = check;
  // A check finds its file by its words, unless the same words stand twice.
  const hasTwin = read.some(
    (other) => other !== check && other.verifier === verifier && other.source?.text === source?.text,
  );
  const now = plan.checks.find(
    (other) =>
      source &&
      other.source &&
      isSamePassage(source, other.source) &&
      other.file === file &&
      isSameCheck(check, other),
  );
  return {
    given: { verifier, options, demand: source?.text, file: hasTwin ? file : undefined },
    origin: source ? "task" : "standing",
    asked: (now ?? check).asked,
    demands: source ? [source.text] : [],
    problem: null,
  };
}

function describe(
  texts: PlanInput,
  { verifier: id, options = {}, enabled, demand, not }: GivenCheck,
  verifiers: Registry,
): string | null {
  const verifier = verifiers.find((known) => known.id === id);
  if (!verifier) throw new InputError(`There is no verifier "${id}".`);
  if (demand !== undefined) findQuote(texts, demand, "The demand");
  return enabled === false ? null : describeCheck(verifier, parseInput(verifier.options, options), not);
}

/** Each written edit with its filled form, which is among the last of `filled`. */
function paired<Edit>(written: Edit[] | null | undefined, filled: Edit[] | null | undefined): [Edit, Edit][] {
  return (written ?? []).map((edit, index, all) => [edit, filled?.at(index - all.length) ?? edit]);
}

function attempt<Result>(work: () => Result): [Result, null] | [null, string] {
  try {
    return [work(), null];
  } catch (error) {
    if (error instanceof InputError) return [null, error.message];
    throw error;
  }
}
