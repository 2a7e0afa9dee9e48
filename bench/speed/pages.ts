import { formatNumber } from "@crosscheck/core/text/format";
import type { Batch } from "@crosscheck/server/batches/get-batch";
import type { BatchPage } from "@crosscheck/server/batches/list-batches";
import type { CostReport } from "@crosscheck/server/ledger/cost-report-schema";
import type { RunPage } from "@crosscheck/server/runs/list-runs";
import { median } from "../rig/median";
import { type Mode, type Site, withSite } from "../rig/site";
import { batchOf } from "../rig/workload";
import { ms, note, quantile, report, timed } from "./figures";
import { fillHistory } from "./fill-history";
import { shape } from "./history-shape";
import { type Models, withModels } from "./models";

const runs = 100_000;
const liveCalls = 100_000;
const rounds = 20;

/** A zone whose days start on no whole hour needs the most periods. */
const zone = "timeZone=Asia/Kathmandu";

/** `shows` is in the page only when it has its content, so that an error is never timed as a result. */
type Page = [name: string, path: string, shows: string];

async function listPages(site: Site): Promise<Page[]> {
  const { items } = await site.json<BatchPage>("/api/v1/batches?limit=200");
  // As a worker does when a batch ends.
  for (const { id } of items) await site.send(`/api/v1/batches/${id}`);
  const oldest = items.at(-1)?.id;
  const { nextCursor } = await site.json<RunPage>(`/api/v1/runs?batch=${oldest}`);
  return [
    ["Runs", "/runs", "fruits for shop"],
    ["Runs, a page 98,000 deep", `/runs?cursor=${nextCursor}`, "fruits for shop"],
    ["Runs, by verdict and model", "/runs?verdict=failed&model=ollama/qwen3:8b", "fruits for shop"],
    ["Runs, search for a rare phrase", "/runs?q=for+shop+S737.", "fruits for shop"],
    ["Runs, search that finds nothing", "/runs?q=quinces", "No run matches"],
    ["Search for two letters that are nowhere", "/runs?q=zq", "No run matches"],
    ["Runs, by a common tag", "/runs?tag=feature=f3", "fruits for shop"],
    ["Runs, by a rare tag", "/runs?tag=customer=c900", "fruits for shop"],
    ["Live", "/live", "What fails most"],
    ["Live, 30 days", "/live?hours=720", "What fails most"],
    ["Live, 30 days of a tag", "/live?hours=720&tag=feature=f3", "What fails most"],
    ["Live, 30 days of two tags", "/live?hours=720&tag=feature=f3,prompt=v1", "What fails most"],
    ["Live, 30 days by customer", "/live?hours=720&groupBy=customer", "By customer"],
    ["Review", "/review", "fruits for shop"],
    ["Review, by cause", "/review?cause=file", "fruits for shop"],
    ["Review, decided", "/review?status=decided", "fruits for shop"],
    ["Costs, 30 days", `/costs?${zone}`, "By person"],
    ["Costs, a year of one project", `/costs?days=365&project=Default&${zone}`, "By person"],
    [
      "Costs, the calls behind a figure",
      `/costs/calls?model=openai/gpt-4.1&discarded=true&${zone}`,
      "settled calls",
    ],
    ["Costs, of a common tag", `/costs?tag=feature=f3&${zone}`, "By person"],
    ["Costs, a year of a rare tag", `/costs?days=365&tag=customer=c900&${zone}`, "By person"],
    ["Costs, by customer", `/costs?groupBy=customer&${zone}`, "By customer"],
    ["History", "/history", "fruits for shop"],
    ["History, a deep page", "/history?cursor=3900", "fruits for shop"],
    ["History, one case", "/history?case=case-7", "fruits for shop"],
    ["Overview", "/", "item-count"],
    ["Overview, by a tag", "/?groupBy=feature", "By feature"],
    ["Batches", "/batches", "Seeded"],
    ["A batch", `/batches/${oldest}`, "fruits for shop"],
  ];
}

/** The pages take turns, so that a busy spell slows them alike. Each is timed to its last byte. */
async function timePages(site: Site, pages: Page[], count: number): Promise<number[][]> {
  const times = pages.map((): number[] => []);
  for (let round = 0; round < count; round++) {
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

export async function measurePages(site: Site, models: Models): Promise<void> {
  const pages = await listPages(site);
  const first = await timePages(site, pages, 1);
  const quiet = await timePages(site, pages, rounds);
  const { id } = await site.json<Batch>("/api/v1/batches", batchOf(10_000));
  const [before, start] = [models.calls(), performance.now()];
  const busy = await timePages(site, pages, rounds);
  const pace = ((models.calls() - before) * 500) / (performance.now() - start);
  if ((await site.json<Batch>(`/api/v1/batches/${id}/cancel`, {})).status !== "cancelled")
    throw new Error("The batch ended before the pages were timed");

  for (const [index, [name]] of pages.entries()) {
    const [a, b, c] = [first, quiet, busy].map((times) => ms(median(times[index] ?? [])).padStart(9));
    note(`${name.padEnd(40)} first ${a}   quiet ${b}   beside a batch ${c}`);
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
