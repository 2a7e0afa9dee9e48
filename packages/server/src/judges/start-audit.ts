import { auditLimits, auditSpec } from "@crosscheck/core/audit/audit-spec";
import { type AuditCase, auditCases } from "@crosscheck/core/audit/probes";
import { type GoodDraft, sampleDrafts } from "@crosscheck/core/audit/sample-drafts";
import { memoryWorkspace } from "@crosscheck/core/case/memory-workspace";
import { InputError } from "@crosscheck/core/input-error";
import { rubricName } from "@crosscheck/core/judge/rubric";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { excerpt, formatNumber } from "@crosscheck/core/text/format";
import { findDeliverable } from "@crosscheck/core/verifiers/run-checks";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { modelIdSchema } from "../platform/model-id-schema";
import type { Services } from "../platform/services";
import { judgingSchema, resolveJudging } from "../rubrics/resolve-judging";
import { findProject } from "../team/projects";
import { startTest } from "./judge-test";
import { pastDrafts, prunedNote } from "./past-drafts";

const countRule = `Give a number of drafts from 1 to ${auditLimits.drafts}.`;

const requestSchema = z.object({
  judge: modelIdSchema,
  rubric: judgingSchema.shape.rubric,
  source: z.enum(["samples", "team"]).default("samples"),
  drafts: z.int(countRule).min(1, countRule).max(auditLimits.drafts, countRule).default(sampleDrafts.length),
  project: z.string().max(200).nullish(),
});

export interface AuditAbout {
  source: "samples" | "team" | "file";
  /** Null when each draft had the rubric of its task's type. */
  rubric: string | null;
  /** The task of each good draft. */
  titles: string[];
  /** The team's runs that were passed over because their drafts have been pruned. */
  pruned?: number;
}

export type AuditPart = Pick<AuditCase, "source" | "probe">;

export async function startAudit(
  services: Services,
  actor: Actor,
  input: z.input<typeof requestSchema>,
): Promise<{ id: string }> {
  requireRole(actor, "member", "audit judges");
  const request = parseInput(requestSchema, input);
  const { judge, source } = request;
  const { rubric } = await resolveJudging(services, request);
  const project = await findProject(services.database.prisma, request.project);
  const { drafts, pruned } =
    source === "samples"
      ? { drafts: sampleDrafts.slice(0, request.drafts), pruned: 0 }
      : await teamDrafts(services, request.drafts);
  const about: AuditAbout = {
    source,
    rubric: rubric ? rubricName(rubric) : null,
    titles: drafts.map(({ task }) => excerpt(task, 200)),
    pruned,
  };
  const runs = auditCases(drafts, services.verifiers).map((one) => ({
    spec: auditSpec(one, judge, services.verifiers, rubric),
    projectId: project.id,
    part: { source: one.source, probe: one.probe } satisfies AuditPart,
  }));
  return startTest(services, actor, { kind: "audit", judge, about }, runs);
}

/** Work that a person called good, then work that passed and that nobody has called bad. */
async function teamDrafts(
  services: Services,
  count: number,
): Promise<{ drafts: GoodDraft[]; pruned: number }> {
  const drafts: GoodDraft[] = [];
  let pruned = 0;
  for await (const past of pastDrafts(services, [
    { outcome: "good" },
    { verdict: "passed", outcome: null },
  ])) {
    if (past === "pruned") {
      pruned++;
      continue;
    }
    const { spec, draft } = past;
    const workspace = memoryWorkspace(
      Object.fromEntries(draft.files.map(({ path, content }) => [path, content])),
    );
    const { text } = await findDeliverable(spec.plan, { reply: draft.reply, workspace });
    const { task, context } = spec;
    const size = context.reduce(
      (sum, { content }) => sum + content.length,
      task.length + (text?.length ?? 0),
    );
    if (text?.trim() && size <= auditLimits.characters && drafts.push({ task, context, text }) === count)
      break;
  }
  if (drafts.length > 0) return { drafts, pruned };
  throw new InputError(
    `No recent run has passed or been called good and is under ${formatNumber(auditLimits.characters)} characters.${prunedNote(pruned)} Audit with the sample drafts instead.`,
  );
}
