import type { Case } from "../case/case";
import { InputError } from "../input-error";
import { atPlace } from "../parse/at-place";
import { placesOf } from "../planner/find-quote";
import { excerpt } from "../text/format";
import type { Registry } from "../verifiers/verifier";
import { caseFiller, type FilledCase } from "./case-filler";
import { identifyCases } from "./identify-cases";
import type { Suite } from "./suite";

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

export type ExpandedCase = FilledCase & { id: string };

/** The cases as they run: templates filled, and the suite's system prompt and checks merged in. */
export function expandSuite(suite: Omit<Suite, "name">, verifiers: Registry): ExpandedCase[] {
  const fill = caseFiller(suite, verifiers);
  const cases = identifyCases(suite.cases).map((entry) => ({
    ...atPlace(`Case "${entry.id}"`, () => fill(entry)),
    id: entry.id,
  }));
  requireQuoted(suite, cases);
  return cases;
}
