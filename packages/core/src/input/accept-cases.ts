import { atPlace } from "../parse/at-place";
import { identifyCases } from "../suites/identify-cases";
import type { IdentifiedCase, SuiteCase } from "../suites/suite";
import { readAllRows } from "./read-rows";
import type { Contents } from "./source";

/** The cases with their ids once each has passed `check`, or an `InputError` that says where they did not. */
export function acceptCases(
  { cases, faults }: Contents,
  check: (entry: SuiteCase) => unknown,
): IdentifiedCase[] {
  readAllRows(cases, ({ place, value }) => void atPlace(place, () => check(value)), faults);
  return identifyCases(
    cases.map(({ value }) => value),
    (index) => cases[index]?.place ?? "",
  );
}
