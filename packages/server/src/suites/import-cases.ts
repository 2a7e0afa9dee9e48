import { followExpected } from "@crosscheck/core/case/expected-copies";
import { plainName } from "@crosscheck/core/case/template";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { IdentifiedCase } from "@crosscheck/core/suites/suite";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import type { Services } from "../platform/services";
import { caseOf, caseRow, findRows, loadRows, nextPosition } from "./case-rows";
import { type Change, changeSuite, requireLatest, requireUnchanged } from "./change-suite";
import { diffCases } from "./diff-cases";
import { mergeSettings, runsAlike } from "./edit-settings";
import { findSuite, type SuiteHead, type SuiteSummary, versionSchema } from "./find-suite";
import { type ChangeList, listChanges } from "./list-changes";
import { checkCases, parseSuite } from "./parse-suite";

const importSchema = z.object({
  base: versionSchema,
  replace: z.boolean(),
  suite: z.unknown(),
  /** Those that the file has. Where a case lacks one of these, its cell was empty. */
  fields: z.array(z.string()).max(100).default([]),
  /** Says what would change, and saves nothing. */
  preview: z.boolean().default(false),
});

/**
 * Brings a file's cases into a suite, all or none: in place of those there are, or beside them, where a
 * case with a known id is updated. Settings and fields that the file does not give stay as they are.
 */
export async function importCases(
  services: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof importSchema>,
): Promise<SuiteSummary | ChangeList> {
  requireRole(actor, "member", "change suites");
  const { base, replace, suite, fields, preview } = parseInput(importSchema, input);
  const { cases, ...given } = await parseSuite(suite);
  const plan = async (
    latest: SuiteHead,
  ): Promise<Required<Pick<Change, "settings" | "started" | "ended">>> => {
    if (replace) requireLatest(latest, base);
    const settings = await mergeSettings(services, latest, base, given.settings);
    if (replace) {
      await checkCases(settings, cases, services.verifiers);
      return { settings, ...diffCases(await loadRows(services, latest), cases) };
    }

    const ids = cases.map((entry) => entry.id);
    await requireUnchanged(services, latest, base, ids);
    const known = await findRows(services, latest, ids);
    const merged = cases.map((entry) => {
      const old = known.get(entry.id);
      return old ? followExpected(caseOf(old), updated(caseOf(old), entry, fields)) : entry;
    });
    await checkCases(settings, merged, services.verifiers);
    if (!runsAlike(latest.settings, settings)) {
      const others = (await loadRows(services, latest)).filter(({ caseId }) => !known.has(caseId));
      await checkCases(settings, others.map(caseOf), services.verifiers);
    }
    let end = await nextPosition(services, latest);
    const started = merged
      .map((entry) => caseRow(entry, known.get(entry.id)?.position ?? end++))
      .filter(({ caseId, data }) => known.get(caseId)?.data !== data);
    return { settings, started, ended: started.flatMap(({ caseId }) => known.get(caseId) ?? []) };
  };
  if (!preview) return changeSuite(services, actor, id, plan);
  const latest = await findSuite(services, id);
  const change = await plan(latest);
  return listChanges(latest.settings, change.settings, change);
}

/** A variable counts as a field of its own, since each has its own column. */
function updated(old: IdentifiedCase, entry: IdentifiedCase, fields: string[]): IdentifiedCase {
  const kept = Object.entries(old).filter(([field]) => field in entry || !fields.includes(field));
  const given = new Set(Object.keys(entry.variables ?? {}).map(plainName));
  const others = Object.entries(old.variables ?? {}).filter(([name]) => !given.has(plainName(name)));
  return {
    ...Object.fromEntries(kept),
    ...entry,
    ...(others.length > 0 && { variables: { ...Object.fromEntries(others), ...entry.variables } }),
  };
}
