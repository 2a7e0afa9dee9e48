import { InputError } from "../input-error";
import { atPlace } from "../parse/at-place";
import { caseChecker } from "../suites/case-checker";
import { identifyCases, withoutBlanks } from "../suites/identify-cases";
import type { IdentifiedCase, IdentifiedSuite, SuiteCase } from "../suites/suite";
import { excerpt } from "../text/format";
import type { Registry } from "../verifiers/verifier";
import { withCasesFile } from "./cases-file";
import { readAllRows } from "./read-rows";
import { readSource } from "./read-source";
import type { Contents, ReadOptions, Source } from "./source";
import { sourceContents } from "./source-contents";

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

/** "evals/March run.csv" -> "March run". */
export function nameOfFile(file: string): string {
  const stem = (file.split(/[\\/]/).at(-1) ?? "").replace(/\.\w{1,6}$/, "");
  return excerpt(stem.replace(/[\p{Cc}\p{Cs}]/gu, " "), 50) || "Untitled";
}

/** Reads a file in any import format as a suite of which every case has an id and can run. */
export async function readSuite(
  bytes: Uint8Array,
  file: string,
  verifiers: Registry,
  options: ReadOptions = {},
): Promise<IdentifiedSuite> {
  return suiteOf(await readSource(bytes, file, options), verifiers, options);
}

export async function suiteOf(
  given: Source,
  verifiers: Registry,
  options: ReadOptions,
): Promise<IdentifiedSuite> {
  const file = given.place;
  const source = await withCasesFile(given, options);
  const contents = sourceContents(source, options, "", { targets: options.targets });
  const { name = nameOfFile(file), settings, cases, faults } = contents;
  if (cases.length + faults.length === 0 && source.kind !== "suite")
    throw new InputError(`${file} holds no cases.`);
  const check = atPlace(file, () => caseChecker(settings, verifiers));
  return { name, ...withoutBlanks(settings), cases: acceptCases(contents, check) };
}
