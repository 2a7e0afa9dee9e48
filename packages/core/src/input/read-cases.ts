import { InputError } from "../input-error";
import { atPlace } from "../parse/at-place";
import { caseFiller, type FilledCase } from "../suites/case-filler";
import { requireQuoted } from "../suites/expand-suite";
import { suiteLabels } from "../verifiers/expected/suite-labels";
import type { Registry } from "../verifiers/verifier";
import { withCasesFile } from "./cases-file";
import { readAllRows } from "./read-rows";
import { readSource } from "./read-source";
import type { ReadOptions } from "./source";
import { sourceContents } from "./source-contents";

export interface PlacedCase {
  /** Where the case stands, for messages: "cases.jsonl, line 3". */
  place: string;
  case: FilledCase;
}

/** Every case of a file in any import format, with only the ids that it gives, or an `InputError`. */
export async function readCases(
  bytes: Uint8Array,
  name: string,
  verifiers: Registry,
  options: ReadOptions = {},
): Promise<PlacedCase[]> {
  const advice = " If the file is one plain answer, give its task with --task.";
  const source = await withCasesFile(await readSource(bytes, name, options), options);
  const { settings, cases, faults } = sourceContents(source, options, advice);
  if (cases.length + faults.length === 0) throw new InputError(`${name} holds no cases.`);
  const fill = caseFiller(settings, verifiers, suiteLabels(cases.map(({ value }) => value)));
  const filled = readAllRows(
    cases,
    ({ place, value }) => ({ place, case: atPlace(place, () => fill(value)) }),
    faults,
  );
  const tasks = filled.map((entry) => entry.case);
  atPlace(name, () => requireQuoted(settings, tasks));
  return filled;
}
