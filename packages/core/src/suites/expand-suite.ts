import type { Case } from "../case/case";
import { InputError } from "../input-error";
import { atPlace } from "../parse/at-place";
import { placesOf } from "../planner/find-quote";
import { excerpt } from "../text/format";
import { suiteLabels } from "../verifiers/expected/suite-labels";
import type { Registry } from "../verifiers/verifier";
import { caseFiller, type FilledCase } from "./case-filler";
import { identifyCases } from "./identify-cases";
import type { Suite, SuiteCase } from "./suite";
import { chooseVariants, variantsOf } from "./wording";

/** Words that are quoted for many cases apply to those that have them. In none, they are a slip that would lose a check. */
export function requireQuoted(
  { checks, waive }: Pick<Case, "checks" | "waive">,
  cases: Pick<Case, "task" | "system">[],
): void {
  const quotes = [...(checks ?? []).flatMap(({ demand }) => demand ?? []), ...(waive ?? [])];
  const lost = quotes.find(
    (quote) => !quote.includes("{{") && !cases.some((entry) => placesOf(entry, quote).length > 0),
  );
  if (lost !== undefined && cases.length > 0)
    throw new InputError(
      `The demand "${excerpt(lost, 80)}" is in no case's task or system prompt. Quote its words exactly.`,
    );
}

export type ExpandedCase = FilledCase & Pick<SuiteCase, "skip"> & { id: string; variant?: string };

/** A case as it runs under each variant. */
export function underVariants(
  entry: SuiteCase,
  variants: Suite["variants"],
  fill: ReturnType<typeof caseFiller>,
): Omit<ExpandedCase, "id">[] {
  return variantsOf(entry, variants).map((variant) =>
    variant
      ? { ...atPlace(`Variant "${variant.id}"`, () => fill(entry, variant)), variant: variant.id }
      : fill(entry),
  );
}

/**
 * The cases as they run, each once for each of the `chosen` variants, or of all: templates filled, and the
 * suite's system prompt and checks merged in.
 */
export function expandSuite(
  suite: Omit<Suite, "name">,
  verifiers: Registry,
  chosen?: readonly string[],
): ExpandedCase[] {
  const [fill, variants] = [
    caseFiller(suite, verifiers, suiteLabels(suite.cases)),
    chooseVariants(suite, chosen),
  ];
  const cases = identifyCases(suite.cases).flatMap((entry) =>
    atPlace(`Case "${entry.id}"`, () => underVariants(entry, variants, fill)).map((filled) => ({
      ...filled,
      id: entry.id,
      ...(entry.skip && { skip: entry.skip }),
    })),
  );
  if (variants.length > 0 && cases.length > 0 && !cases.some(({ variant }) => variant))
    throw new InputError(
      "Every case brings its own output, so no variant would be run. Remove the outputs or the variants.",
    );
  // The quoted words may be those of a variant that is left out.
  if (variants.length === (suite.variants?.length ?? 0)) requireQuoted(suite, cases);
  return cases;
}

/** Each case's place in its suite, from 0, which its variants share. */
export function positionsOf(cases: readonly ExpandedCase[]): Map<string, number> {
  return new Map([...new Set(cases.map(({ id }) => id))].map((id, position) => [id, position]));
}
