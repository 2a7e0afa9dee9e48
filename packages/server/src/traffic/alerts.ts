import { formatBudget } from "@crosscheck/core/ledger/budget";
import { formatNumber } from "@crosscheck/core/text/format";
import { Prisma } from "@crosscheck/db/database";
import { listProjectBudgets } from "../ledger/project-budgets";
import { querySums, summedRows } from "../ledger/rollup-rows";
import { resultRollup } from "../ledger/rollups";
import { onPeriod } from "../ledger/spans";
import { allTime } from "../ledger/sum-usage";
import type { Alert } from "../platform/queue";
import type { Services } from "../platform/services";
import { listProjects } from "../team/projects";
import { forSlack } from "../webhooks/deliver";
import { eventsOf, findWebhook, type WebhookEvents } from "../webhooks/webhook";
import { failureTrend } from "./failure-rise";

const hour = 3_600_000;
const baselineHours = 7 * 24;

/** Queues the webhook's messages about failure rates and budgets that are due. Any number of workers may at once. */
export async function raiseAlerts(services: Services, now: number = Date.now()): Promise<void> {
  const webhook = await findWebhook(services.database.prisma);
  if (!webhook) return;
  const { failureRise, budgetPercents } = eventsOf(webhook);
  if (failureRise) await watchFailures(services, failureRise, now);
  if (budgetPercents.length > 0) await watchBudgets(services, budgetPercents);
}

/** A setting of this name remembers the alert, and only whoever adds it queues the message. */
async function raiseOnce({ database, queues }: Services, key: string, alert: Alert["alert"]): Promise<void> {
  await database.prisma.$transaction(async (tx) => {
    const { count } = await tx.setting.createMany({ data: [{ key, value: "" }], skipDuplicates: true });
    if (count > 0) await queues.webhooks.add(tx, [{ alert }]);
  });
}

async function watchFailures(
  services: Services,
  rule: NonNullable<WebhookEvents["failureRise"]>,
  now: number,
): Promise<void> {
  const { prisma } = services.database;
  const from = onPeriod(now - hour);
  const ranges = [
    { from, to: allTime.to },
    { from: from - baselineHours * hour, to: from },
  ];
  const rows = await querySums<{ index: number; projectId: string; runs: number; failed: number }>(
    prisma,
    Prisma.sql`SELECT index, "projectId"::text, sum(runs)::float8 AS runs,
        coalesce(sum(runs) FILTER (WHERE verdict = 'failed'), 0)::float8 AS failed
      FROM (${summedRows(resultRollup, ranges, {})}) r GROUP BY 1, 2`,
  );
  for (const { id, name } of await listProjects(prisma)) {
    const countsIn = (range: number): { runs: number; failed: number } => {
      const { runs = 0, failed = 0 } = rows.find((row) => row.projectId === id && row.index === range) ?? {};
      return { runs, failed };
    };
    const [recent, baseline] = [countsIn(0), countsIn(1)];
    const [key, trend] = [`alert failures ${id}`, failureTrend(recent, baseline, rule)];
    if (trend === "normal") await prisma.setting.deleteMany({ where: { key } });
    if (trend !== "risen") continue;
    const url = `${services.environment.publicUrl}/live?project=${id}`;
    const [after, before] = [recent, baseline].map(({ runs, failed }) => Math.round((100 * failed) / runs));
    await raiseOnce(services, key, {
      text: `<${url}|Failures rose> in ${forSlack(name)}: ${after}% of ${formatNumber(recent.runs)} live runs in the last hour, against ${before}% in the week before.`,
      type: "failures.rose",
      failures: { project: name, since: new Date(from).toISOString(), ...recent, baseline, url },
    });
  }
}

async function watchBudgets(services: Services, percents: number[]): Promise<void> {
  const monthNow = (): string => new Date().toISOString().slice(0, 7);
  const month = monthNow();
  const budgets = await listProjectBudgets(services.database.prisma);
  // Last month's use must not take this month's one alert.
  if (month !== monthNow()) return;
  const url = `${services.environment.publicUrl}/costs/budgets`;
  for (const { project, share, limit, used } of budgets) {
    for (const percent of percents.filter((each) => share >= each / 100)) {
      await raiseOnce(services, `alert budget ${project.id} ${month} ${percent}`, {
        text: `${forSlack(project.name)} has reached ${percent}% of its <${url}|monthly budget> of ${formatBudget(limit)}.`,
        type: "budget.reached",
        budget: { project: project.name, month, percent, share, limit, used, url },
      });
    }
  }
}
