import type { BatchPage } from "@crosscheck/server/batches/list-batches";
import type { RunPage } from "@crosscheck/server/runs/list-runs";
import type { Site } from "../rig/site";

/** A zone whose days start on no whole hour needs the most periods. */
export const zone = "timeZone=Asia/Kathmandu";

/**
 * The name is the screen's, and after a comma the view's. `shows` is in the page only when it has its content,
 * so that an error is never timed as a result.
 */
export type Page = [name: string, path: string, shows: string];

const [runs, noRuns, live, costs] = ["fruits for shop", "No run matches", "What fails most", "By person"];

export async function listPages(site: Pick<Site, "json">): Promise<Page[]> {
  const { items } = await site.json<BatchPage>("/api/v1/batches?limit=200");
  const [oldest, next] = items.toReversed();
  const { nextCursor } = await site.json<RunPage>(`/api/v1/runs?batch=${oldest?.id}`);
  return [
    ["Overview", "/", "item-count"],
    ["Overview, a year", "/?days=365", "item-count"],
    ["Overview, of a tag", "/?tag=feature=f3", "item-count"],
    ["Overview, by feature", "/?groupBy=feature", "By feature"],
    ["Overview, by customer", "/?groupBy=customer", "By customer"],
    ["Runs", "/runs", runs],
    ["Runs, a page 198,000 deep", `/runs?cursor=${nextCursor}`, runs],
    ["Runs, by verdict and model", "/runs?verdict=failed&model=ollama/qwen3:8b", runs],
    ["Runs, live ones by cause", "/runs?live=true&verdict=failed&cause=length", runs],
    ["Runs, by a model that none has", "/runs?model=ollama/unused", noRuns],
    ["Runs, by an outcome that none has", "/runs?outcome=good", noRuns],
    ["Runs, by a common tag", "/runs?tag=feature=f3", runs],
    ["Runs, by a rare tag", "/runs?tag=customer=c900", runs],
    ["Search, a common letter", "/runs?q=e", runs],
    ["Search, a sign that is nowhere", `/runs?q=${encodeURIComponent("€")}`, noRuns],
    ["Search, two common letters", "/runs?q=fr", runs],
    ["Search, two rare letters", "/runs?q=S7+7.", runs],
    ["Search, two letters that are nowhere", "/runs?q=zq", noRuns],
    ["Search, two Chinese characters", `/runs?q=${encodeURIComponent("水果")}`, noRuns],
    ["Search, a common word", "/runs?q=fruits", runs],
    ["Search, a common word under filters", "/runs?q=fruits&verdict=failed&tag=feature=f3", runs],
    ["Search, three words that few have together", "/runs?q=library+modern+engine", runs],
    ["Search, a rare phrase", "/runs?q=for+shop+S737.", runs],
    ["Search, a word that is nowhere", "/runs?q=quinces", noRuns],
    ["A run", `/runs/${nextCursor}`, "usual length"],
    ["Review", "/review", runs],
    ["Review, by cause", "/review?cause=file", runs],
    ["Review, decided", "/review?status=decided", runs],
    ["Review, insights", "/review/insights", "False claims by model"],
    ["Batches", "/batches", "Seeded"],
    ["A batch", `/batches/${oldest?.id}`, runs],
    ["A batch, its failures", `/batches/${oldest?.id}?show=failed`, runs],
    ["A batch, compared", `/batches/compare?baseline=${oldest?.id}&candidate=${next?.id}`, runs],
    ["Suites", "/suites", "Seeded"],
    ["Judges", "/judges", "gemma3:12b"],
    ["Live", "/live", live],
    ["Live, 30 days", "/live?hours=720", live],
    ["Live, 30 days of a tag", "/live?hours=720&tag=feature=f3", live],
    ["Live, 30 days of two tags", "/live?hours=720&tag=feature=f3,prompt=v1", live],
    ["Live, 30 days by feature", "/live?hours=720&groupBy=feature", "By feature"],
    ["Live, 30 days by customer", "/live?hours=720&groupBy=customer", "By customer"],
    ["Live, 30 days of a tag by another", "/live?hours=720&tag=feature=f3&groupBy=prompt", "By prompt"],
    ["Costs", `/costs?${zone}`, costs],
    ["Costs, a year of one project", `/costs?days=365&project=Default&${zone}`, costs],
    ["Costs, of a common tag", `/costs?tag=feature=f3&${zone}`, costs],
    ["Costs, a year of a rare tag", `/costs?days=365&tag=customer=c900&${zone}`, costs],
    ["Costs, of two tags", `/costs?tag=feature=f3,prompt=v1&${zone}`, costs],
    ["Costs, by feature", `/costs?groupBy=feature&${zone}`, "By feature"],
    ["Costs, by customer", `/costs?groupBy=customer&${zone}`, "By customer"],
    ["Costs, of a tag by another", `/costs?tag=feature=f3&groupBy=prompt&${zone}`, "By prompt"],
    ["Costs, the calls behind a figure", "/costs/calls?model=openai/gpt-4.1&discarded=true", "settled calls"],
    ["Costs, the calls of a batch", `/costs/calls?batch=${oldest?.id}`, "settled calls"],
    ["History", "/history", runs],
    ["History, a deep page", "/history?cursor=3900", runs],
    ["History, one case", "/history?case=case-7", runs],
  ];
}
