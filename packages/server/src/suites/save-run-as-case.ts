import { isDeepStrictEqual } from "node:util";
import { type Case, contextDocuments } from "@crosscheck/core/case/case";
import { expectedSchema } from "@crosscheck/core/case/expected";
import { followExpected } from "@crosscheck/core/case/expected-copies";
import { askSchema } from "@crosscheck/core/case/question";
import { transcriptEndingIn } from "@crosscheck/core/case/read-conversation";
import { readMessages } from "@crosscheck/core/case/read-messages";
import type { Transcript } from "@crosscheck/core/case/transcript";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { caseFiller } from "@crosscheck/core/suites/case-filler";
import { underVariants } from "@crosscheck/core/suites/expand-suite";
import { contentId } from "@crosscheck/core/suites/identify-cases";
import { type IdentifiedCase, type SuiteCase, suiteCaseSchema } from "@crosscheck/core/suites/suite";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { modelIdSchema } from "../platform/model-id-schema";
import type { Services } from "../platform/services";
import { findRun } from "../runs/get-run";
import { caseOf, caseRow, findRows, nextPosition } from "./case-rows";
import { changeSuite } from "./change-suite";
import { withFreeId } from "./edit-cases";
import type { SuiteSummary } from "./find-suite";
import { checkCases } from "./parse-suite";
import { attemptSchema, findRejection, type Rejection } from "./rejection";
import { createSuite } from "./save-suite";

export interface SavedCase {
  suite: SuiteSummary;
  caseId: string;
  /** False when the suite had it already. */
  added: boolean;
  case: IdentifiedCase;
  /** With what the request changed of it. */
  rejection: Rejection;
  judge: string | null;
}

export const caseRequestSchema = z
  .strictObject({
    suite: z.string().optional().describe("The id or name of the suite that the case joins."),
    newSuite: z.string().optional().describe("Instead, the name of a suite to start."),
    attempt: attemptSchema.describe("By default the last that a person rejected, or else the latest."),
    question: askSchema.shape.question
      .nullish()
      .describe(
        "For the judge, where a yes passes. By default it is made from the reviewer's note. Null adds none.",
      ),
    expected: expectedSchema
      .nullish()
      .describe("The right answer. By default the reviewer's. Null keeps the run's own."),
    judge: modelIdSchema
      .nullish()
      .describe("For trying the case on the rejected answer. By default the run's."),
  })
  .refine(
    ({ suite, newSuite }) => (suite === undefined) !== (newSuite === undefined),
    'Name a suite, as "suite" or as "newSuite".',
  );

export type CaseRequest = z.input<typeof caseRequestSchema>;

/** Adds what a run was asked to a suite, or starts a suite with it, together with what its reviewer found. */
export async function saveRunAsCase(
  services: Services,
  actor: Actor,
  runId: string,
  input: CaseRequest,
): Promise<SavedCase> {
  requireRole(actor, "member", "change suites");
  const request = parseInput(caseRequestSchema, input);
  const run = await findRun(services, runId);
  const found = await findRejection(services.database.prisma, run, request.attempt);
  const { question = found.question, expected = found.expected, judge = run.spec.judge } = request;
  const isTested = question !== null || expected !== null;
  const rest = { judge, rejection: { ...found, isRejected: found.isRejected || isTested } };
  const withTests = <Entry extends SuiteCase>(entry: Entry): Entry =>
    followExpected(entry, {
      ...entry,
      ...(question !== null &&
        !entry.questions?.includes(question) && { questions: [...(entry.questions ?? []), question] }),
      ...(expected !== null && { expected }),
    });

  const read = await services.threads.read([run.spec.task, run.spec.system], "caseOfRun", run.spec);
  const asked = parseInput(suiteCaseSchema, read);
  const entry = parseInput(
    suiteCaseSchema,
    withTests(isTested ? unanswered(asked, run.spec.given?.transcript) : asked),
  );
  const madeId = contentId(entry);
  const ownId = run.caseId && !/\p{Cc}/u.test(run.caseId) ? run.caseId.trim() || madeId : madeId;
  let outcome = { case: { ...entry, id: ownId }, added: true };
  if (request.suite === undefined) {
    const suite = await createSuite(services, actor, { name: request.newSuite, cases: [outcome.case] });
    return { suite, caseId: ownId, ...outcome, ...rest };
  }

  const suite = await changeSuite(services, actor, request.suite, async (latest) => {
    const taken = await findRows(services, latest, [ownId, madeId]);
    const fill = caseFiller(latest.settings, services.verifiers);
    for (const row of taken.values()) {
      const { id: _, ...stored } = caseOf(row);
      // A run of this very suite has the template and the shared checks in it already, so its case gains the tests.
      const worded = await Promise.all(
        underVariants(stored, latest.settings.variants, fill).map((each) => asRun(services, each)),
      );
      const isOwn = worded.some((form) => isDeepStrictEqual(withTests(form), withTests(asked)));
      if (!isOwn && !isDeepStrictEqual(stored, entry)) continue;
      const tested = withTests(caseOf(row));
      outcome = { case: tested, added: !isDeepStrictEqual(tested, caseOf(row)) };
      if (!outcome.added) return {};
      await checkCases(latest.settings, [tested], services.verifiers);
      return { ended: [row], started: [caseRow(tested, row.position)] };
    }
    const added = await withFreeId(services, latest, taken.has(ownId) ? entry : { ...entry, id: ownId });
    await checkCases(latest.settings, [added], services.verifiers);
    outcome = { case: added, added: true };
    return { started: [caseRow(added, await nextPosition(services, latest))] };
  });
  return { suite, caseId: outcome.case.id, ...outcome, ...rest };
}

/** A conversation that kept its rejected reply would fail for ever, so it is cut before that where it can be continued. */
function unanswered(entry: SuiteCase, transcript: Transcript = []): SuiteCase {
  const { messages, files: _, ...rest } = entry;
  if (messages?.at(-1)?.role !== "assistant") return entry;
  const steps = transcript
    .slice(0, -1)
    .filter((step) => !(entry.system && step.type === "message" && step.role === "system"));
  const last = steps.at(-1);
  const isWhole = steps.every(
    (step) => step.type === "message" || (step.type === "tool" && step.result !== null),
  );
  if (!isWhole || !last || (last.type === "message" && last.role !== "user")) return entry;
  return steps.length === 1 && entry.task ? rest : { ...rest, messages: steps };
}

async function asRun({ threads }: Services, given: Case): Promise<SuiteCase> {
  const { task, system, context, messages, output, files = null } = given;
  return threads.read([task, system], "caseOfRun", {
    task,
    system: system || undefined,
    context: contextDocuments(context),
    expected: given.expected ?? undefined,
    variables: given.variables ?? undefined,
    plan: await threads.read([task, system], "makePlan", given),
    tools: given.tools?.length ? given.tools : undefined,
    ...(messages &&
      (typeof output === "string"
        ? { given: { transcript: transcriptEndingIn(output, messages), files } }
        : { messages: readMessages(messages) })),
  });
}
