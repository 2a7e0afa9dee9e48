import { isDeepStrictEqual } from "node:util";
import { type Case, contextDocuments } from "@crosscheck/core/case/case";
import { transcriptEndingIn } from "@crosscheck/core/case/read-conversation";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { caseFiller } from "@crosscheck/core/suites/case-filler";
import { underVariants } from "@crosscheck/core/suites/expand-suite";
import { contentId } from "@crosscheck/core/suites/identify-cases";
import { type SuiteCase, suiteCaseSchema } from "@crosscheck/core/suites/suite";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import type { Services } from "../platform/services";
import { findRun } from "../runs/get-run";
import { caseOf, caseRow, findRows, nextPosition } from "./case-rows";
import { changeSuite } from "./change-suite";
import { withFreeId } from "./edit-cases";
import type { SuiteSummary } from "./find-suite";
import { checkCases } from "./parse-suite";
import { createSuite } from "./save-suite";

export interface SavedCase {
  suite: SuiteSummary;
  caseId: string;
  /** False when the suite had it already. */
  added: boolean;
}

const requestSchema = z.union(
  [z.object({ suite: z.string() }), z.object({ newSuite: z.string() })],
  "Name a suite.",
);

/** Adds a run's task, system prompt, context, messages and edited checks to a suite, or starts a suite with them. */
export async function saveRunAsCase(
  services: Services,
  actor: Actor,
  runId: string,
  input: z.input<typeof requestSchema>,
): Promise<SavedCase> {
  requireRole(actor, "member", "change suites");
  const request = parseInput(requestSchema, input);
  const run = await findRun(services, runId);
  const asked = await services.threads.read([run.spec.task, run.spec.system], "caseOfRun", run.spec);
  const entry = parseInput(suiteCaseSchema, asked);
  const madeId = contentId(entry);
  const ownId = run.caseId && !/\p{Cc}/u.test(run.caseId) ? run.caseId.trim() || madeId : madeId;
  if ("newSuite" in request) {
    const suite = await createSuite(services, actor, {
      name: request.newSuite,
      cases: [{ ...entry, id: ownId }],
    });
    return { suite, caseId: ownId, added: true };
  }

  let outcome = { caseId: ownId, added: false };
  const suite = await changeSuite(services, actor, request.suite, async (latest) => {
    const taken = await findRows(services, latest, [ownId, madeId]);
    const fill = caseFiller(latest.settings, services.verifiers);
    // A run of this very suite has the template and the shared checks in it already.
    for (const row of taken.values()) {
      const { id: _, ...stored } = caseOf(row);
      const worded = underVariants(stored, latest.settings.variants, fill).map((each) =>
        asRun(services, each),
      );
      if ([stored, ...(await Promise.all(worded))].some((form) => isDeepStrictEqual(form, entry))) {
        outcome = { caseId: row.caseId, added: false };
        return {};
      }
    }
    const added = await withFreeId(services, latest, taken.has(ownId) ? entry : { ...entry, id: ownId });
    await checkCases(latest.settings, [added], services.verifiers);
    outcome = { caseId: added.id, added: true };
    return { started: [caseRow(added, await nextPosition(services, latest))] };
  });
  return { suite, ...outcome };
}

async function asRun({ threads }: Services, given: Case): Promise<SuiteCase> {
  const { task, system, context, messages, output, files = null } = given;
  return threads.read([task, system], "caseOfRun", {
    task,
    system: system || undefined,
    context: contextDocuments(context),
    plan: await threads.read([task, system], "makePlan", given),
    given: messages && { transcript: transcriptEndingIn(output ?? "", messages), files },
  });
}
