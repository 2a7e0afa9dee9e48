import { InputError } from "@crosscheck/core/input-error";
import { unpricedProblem } from "@crosscheck/core/ledger/admit-call";
import { budgetSchema, budgetStatusSchema, formatBudget } from "@crosscheck/core/ledger/budget";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { checkModels } from "@crosscheck/core/run/open-models";
import { plural } from "@crosscheck/core/text/format";
import { z } from "zod";
import { budgetNames, readBudget, sampleBudgetKey, setBudget } from "../ledger/budgets";
import { loadPriceBook } from "../models/prices";
import { type Actor, requireRole } from "../platform/actor";
import { modelIdSchema } from "../platform/model-id-schema";
import type { Services } from "../platform/services";
import { logAction } from "../team/audit-log";
import { findProject, projectSchema } from "../team/projects";

const days = "Give a whole number of days, from 0 to 3,650.";
const share = "Give a percentage above 0 and up to 100.";

const sampleSchema = z.strictObject({
  percent: z.number(share).gt(0, share).max(100, share).describe("The share of live runs that is judged."),
  judge: modelIdSchema,
  budget: budgetSchema.describe("The most that the judge may use in a month."),
});

const retentionSchema = z.int(days).min(0, days).max(3650, days).describe("How long live text is kept.");

export const liveChangeSchema = z.strictObject({
  retentionDays: retentionSchema.optional(),
  sample: sampleSchema.nullish().describe("Null judges none. What is left out stays as it is."),
});

export const liveSettingsSchema = z.object({
  project: projectSchema,
  retentionDays: retentionSchema,
  sample: z
    .object({ percent: z.number(), judge: z.string(), budget: budgetStatusSchema.shape.limit })
    .nullable(),
  sampleSpending: budgetStatusSchema.nullable().describe("What the sample's judge has used this month."),
});

export type LiveSettings = z.infer<typeof liveSettingsSchema>;

/** By a project's name or id. */
export async function getLiveSettings(
  { database: { prisma } }: Services,
  wanted: string,
): Promise<LiveSettings> {
  const project = await findProject(prisma, wanted);
  const row = await prisma.project.findUniqueOrThrow({ where: { id: project.id } });
  const spending = await readBudget(prisma, sampleBudgetKey(project.id));
  const sample =
    row.sampleJudge && spending
      ? { percent: row.samplePercent, judge: row.sampleJudge, budget: spending.limit }
      : null;
  return { project, retentionDays: row.retentionDays, sample, sampleSpending: sample && spending };
}

export async function setLiveSettings(
  services: Services,
  actor: Actor,
  wanted: string,
  input: z.input<typeof liveChangeSchema>,
): Promise<LiveSettings> {
  requireRole(actor, "admin", "change how live traffic is kept and judged");
  const { retentionDays, sample } = parseInput(liveChangeSchema, input);
  const { id, name } = await findProject(services.database.prisma, wanted);
  if (sample) await checkSample(services, sample);
  const changes = [
    retentionDays !== undefined && `text is kept for ${plural(retentionDays, "day")}`,
    sample === null && "none is judged",
    sample && `${sample.judge} judges ${sample.percent}% for ${formatBudget(sample.budget)} a month`,
  ].filter(Boolean);
  if (changes.length === 0) throw new InputError('Give "retentionDays", "sample" or both.');
  await services.database.prisma.$transaction(async (tx) => {
    const judging = sample !== undefined && {
      samplePercent: sample?.percent ?? 0,
      sampleJudge: sample?.judge ?? null,
      sampleSetAt: new Date(),
    };
    await tx.project.update({ where: { id }, data: { retentionDays, ...judging } });
    // When sampling ends the budget stays, for the runs that still wait for the judge.
    if (sample) await setBudget(tx, sampleBudgetKey(id), sample.budget);
    await logAction(tx, actor, "Changed live traffic's settings", `${name}: ${changes.join(", and ")}`);
  });
  services.notices.publish({ type: "projects" });
  return getLiveSettings(services, id);
}

async function checkSample(
  services: Services,
  { judge, budget }: z.infer<typeof sampleSchema>,
): Promise<void> {
  const { signal } = new AbortController();
  await checkModels({ producer: judge, judge: null }, services.providers.open, signal);
  const model = await services.providers.open(judge, signal).catch(() => null);
  if (model && budget.usd !== undefined && !(await (await loadPriceBook(services))(model.info)))
    throw new InputError(unpricedProblem(budgetNames.sample, judge));
}
