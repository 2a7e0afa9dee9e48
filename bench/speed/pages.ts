import { formatNumber } from "@crosscheck/core/text/format";
import type { Batch } from "@crosscheck/server/batches/get-batch";
import type { BatchPage } from "@crosscheck/server/batches/list-batches";
import type { CostReport } from "@crosscheck/server/ledger/cost-report-schema";
import { median } from "../rig/median";
import { type Mode, type Site, withSite } from "../rig/site";
import { batchOf } from "../rig/workload";
import { ms, note, quantile, report, timed } from "./figures";
import { fillHistory } from "./fill-history";
import { shape } from "./history-shape";
import { listPages, type Page, zone } from "./list-pages";
import { type Models, withModels } from "./models";

const runs = 100_000;
const liveCalls = 100_000;
const rounds = 10;

/** The pages take turns, so that a busy spell slows them alike. Each is timed to its last byte. */
async function timePages(
  site: Site,
  pages: Page[],
  count: number,
  beforeRound?: () => Promise<void>,
): Promise<number[][]> {
  const times = pages.map((): number[] => []);
  for (let round = 0; round < count; round++) {
    await beforeRound?.();
    for (const [index, [name, path, shows]] of pages.entries()) {
      const load = async (): Promise<void> => {
        if (!(await (await site.send(path)).text()).includes(shows))
          throw new Error(`${name} lacks its content`);
      };
      times[index]?.push(await timed(load));
    }
  }
  return times;
}

/** Another batch is queued when the last could end within three rounds. */
async function timeBesideBatch(site: Site, models: Models, pages: Page[]): Promise<number[][]> {
  let [last, calls] = ["", models.calls()];
  const keepBusy = async (): Promise<void> => {
    const pending = last ? (await site.json<Batch>(`/api/v1/batches/${last}`)).counts.pending : 0;
    if (last && pending === 0) throw new Error("The batch ended before the pages were timed");
    const runsInRound = (models.calls() - calls) / 2;
    calls = models.calls();
    if (pending <= runsInRound * 3) last = (await site.json<Batch>("/api/v1/batches", batchOf(10_000))).id;
  };
  const times = await timePages(site, pages, rounds, keepBusy);
  await keepBusy();
  return times;
}

export async function measurePages(site: Site, models: Models): Promise<void> {
  // As a worker does when a batch ends.
  for (const { id } of (await site.json<BatchPage>("/api/v1/batches?limit=200")).items)
    await site.send(`/api/v1/batches/${id}`);
  const pages = await listPages(site);
  const first = await timePages(site, pages, 1);
  const quiet = await timePages(site, pages, rounds);
  const [before, start] = [models.calls(), performance.now()];
  const busy = await timeBesideBatch(site, models, pages);
  const pace = ((models.calls() - before) * 500) / (performance.now() - start);

  for (const [index, [name]] of pages.entries()) {
    const [a, b, c] = [first, quiet, busy].map((times) => ms(median(times[index] ?? [])).padStart(9));
    note(`${name.padEnd(42)} first ${a}   quiet ${b}   beside a batch ${c}`);
  }
  note(`The batch went on at ${Math.round(pace)} runs a second meanwhile`);
  const screens = pages.map(([name]) => name.split(",")[0]);
  for (const screen of new Set(screens)) {
    const [a = 0, b = 0] = [quiet, busy].map((times) =>
      quantile(times.filter((_, index) => screens[index] === screen).flat(), 0.95),
    );
    report(
      `${screen}: 95% within ${ms(a)}, and beside a batch ${ms(b)}`,
      "under 200 ms",
      Math.max(a, b) < 200,
    );
  }
}

export function pages(mode: Mode): Promise<void> {
  let sums: unknown[] = [];
  return withModels(0, (models) =>
    withSite(
      {
        mode,
        ollamaUrl: models.url,
        async fill(database) {
          await fillHistory(database, runs, liveCalls);
          const { _sum, _count } = await database.prisma.call.aggregate({
            _count: true,
            _sum: { inputTokens: true, outputTokens: true, costUsd: true },
          });
          sums = [_count, _sum.inputTokens, _sum.outputTokens, _sum.costUsd?.toFixed()];
        },
      },
      async (site) => {
        await site.start("serve", "--concurrency", "16");
        const from = new Date(Date.now() - (shape.days + 2) * 86_400_000).toISOString().slice(0, 10);
        const { usage } = await site.json<CostReport>(`/api/v1/costs?from=${from}&${zone}`);
        const reported = [usage.calls, usage.inputTokens, usage.outputTokens, usage.costUsd];
        report(
          `The cost report over ${formatNumber(runs)} runs: ${formatNumber(usage.calls)} calls, $${usage.costUsd}`,
          "equal to the ledger",
          String(reported) === String(sums),
        );
        await measurePages(site, models);
      },
    ),
  );
}
