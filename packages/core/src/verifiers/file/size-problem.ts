import type { WorkspaceFile } from "../../case/workspace";
import { parseDocument } from "../../text/document";
import { plural } from "../../text/format";
import type { Evidence } from "../verifier";
import { defaultMinBytes, leastBytesOf, type Measure, measuresOf } from "./least-size";
import type { FileOptions } from "./options";
import { holdsRows, substanceTestOf } from "./substance";

/** Why a file holds too little, as words that follow its size. Null when it holds enough. */
export async function findSizeProblem(
  file: WorkspaceFile,
  { path, minBytes }: FileOptions,
  evidence: Evidence,
): Promise<string | null> {
  const under = (least: number): string | null =>
    file.size < least ? `at least ${plural(least, "byte")} ${least === 1 ? "is" : "are"} required` : null;
  if (minBytes !== undefined) return under(minBytes);
  if (file.size >= defaultMinBytes || file.text === null) return under(defaultMinBytes);
  if (file.text.trim() === "") return "is empty";
  const hasSubstance = substanceTestOf(path);
  if (await hasSubstance?.(file.text)) return null;
  if (hasSubstance && hasSubstance !== holdsRows) return "no working code or settings";
  const lack = under(leastBytesOf(await takenMeasures(measuresOf(path, evidence), file, evidence)));
  return lack && hasSubstance ? "no row of data" : lack;
}

/**
 * Those that can tell, either way: a count that is missed fails by itself and says better what to change.
 * They are taken here because their own checks run later, and it costs nothing on so few bytes.
 */
async function takenMeasures(
  measures: Measure[],
  file: WorkspaceFile,
  evidence: Evidence,
): Promise<Measure[]> {
  const own = { ...evidence, deliverable: parseDocument(file.text ?? ""), deliverablePath: file.path };
  const taken: Measure[] = [];
  for (const measure of measures) {
    const { findings } = await measure.verifier.verify(
      { ...own, deliverableMissing: false },
      measure.options,
    );
    if (findings.every(({ status }) => status !== "inconclusive")) taken.push(measure);
  }
  return taken;
}
