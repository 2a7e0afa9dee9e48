import type { IdentifiedSuite } from "@crosscheck/core/suites/suite";
import type { Services } from "../platform/services";
import { caseOf, loadRows } from "./case-rows";
import { findSuite, type SuiteSummary, summaryOf } from "./find-suite";

export interface SavedSuite extends SuiteSummary {
  suite: IdentifiedSuite;
}

/** A saved suite with all its cases, by id or name. By default, the latest version. */
export async function loadSuite(
  services: Services,
  wanted: string,
  version?: number | null,
): Promise<SavedSuite> {
  const head = await findSuite(services, wanted, version);
  const cases = (await loadRows(services, head)).map(caseOf);
  return { ...summaryOf(head), suite: { name: head.name, ...head.settings, cases } };
}
