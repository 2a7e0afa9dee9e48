import type { IdentifiedCase } from "@crosscheck/core/suites/suite";
import type { Actor } from "../platform/actor";
import { inputProblem, notFound } from "../platform/read-failures";
import type { Services } from "../platform/services";
import { findSuite, type SuiteHead } from "./find-suite";
import { type CasePage, getCase, listCases } from "./list-cases";
import { listSuites, type SuitePage } from "./list-suites";
import { listVersions, type VersionChanges, type VersionPage, versionChanges } from "./list-versions";

/** A `head` is what `suite` gave. */
export interface SuiteReads {
  /** A string is what is wrong with the query. */
  suites(query: unknown): Promise<SuitePage | string>;
  suite(id: string, version?: number): Promise<SuiteHead | null>;
  suiteCases(head: SuiteHead, query?: { q?: string; cursor?: string }): Promise<CasePage>;
  /** Without an id, a sample. */
  suiteCase(head: SuiteHead, id?: string): Promise<IdentifiedCase | null>;
  suiteVersions(head: SuiteHead, cursor?: string): Promise<VersionPage>;
  suiteChanges(head: SuiteHead): Promise<VersionChanges>;
}

export function suiteReads(services: Services, _actor: Actor): SuiteReads {
  return {
    suites: (query) => listSuites(services, query).catch(inputProblem),
    suite: (id, version) => findSuite(services, id, version).catch(notFound),
    suiteCases: (head, query = {}) => listCases(services, head, query),
    suiteCase: (head, id) => getCase(services, head, id),
    suiteVersions: (head, cursor) => listVersions(services, head, cursor),
    suiteChanges: (head) => versionChanges(services, head),
  };
}
