import { InputError } from "../input-error";
import { atPlace } from "../parse/at-place";
import { caseChecker } from "../suites/case-checker";
import { withoutBlanks } from "../suites/identify-cases";
import type { IdentifiedSuite } from "../suites/suite";
import type { Registry } from "../verifiers/verifier";
import { acceptCases } from "./accept-cases";
import { nameOfFile } from "./name-of-file";
import { readSource } from "./read-source";
import type { ReadOptions } from "./source";
import { sourceContents } from "./source-contents";

/** Reads a file in any import format as a suite of which every case has an id and can run. */
export async function readSuite(
  bytes: Uint8Array,
  file: string,
  verifiers: Registry,
  options: ReadOptions = {},
): Promise<IdentifiedSuite> {
  const source = await readSource(bytes, file, options);
  const contents = sourceContents(source, options);
  const { name = nameOfFile(file), settings, cases, faults } = contents;
  if (cases.length + faults.length === 0 && source.kind !== "suite")
    throw new InputError(`${file} holds no cases.`);
  const check = atPlace(file, () => caseChecker(settings, verifiers));
  return { name, ...withoutBlanks(settings), cases: acceptCases(contents, check) };
}
