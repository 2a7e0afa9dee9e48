import { inputProblem, notFound } from "../platform/refusal";
import type { Services } from "../platform/services";
import { findSuite, type SuiteHead } from "./find-suite";
import { getCase, listCases } from "./list-cases";
import { listSuites } from "./list-suites";
import { listVersions, versionChanges } from "./list-versions";

export const suiteReads = (services: Services) => ({
  suites: (query: unknown) => listSuites(services, query).catch(inputProblem),
  suite: (id: string, version?: number) => findSuite(services, id, version).catch(notFound),
  suiteCases: (head: SuiteHead, query: { q?: string; cursor?: string } = {}) =>
    listCases(services, head, query),
  /** Without an id, a sample. */
  suiteCase: (head: SuiteHead, id?: string) => getCase(services, head, id),
  suiteVersions: (head: SuiteHead, cursor?: string) => listVersions(services, head, cursor),
  suiteChanges: (head: SuiteHead) => versionChanges(services, head),
});
