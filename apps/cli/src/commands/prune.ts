import { InputError } from "@crosscheck/core/input-error";
import { plural } from "@crosscheck/core/text/format";
import { type PruneReport, pruneDrafts } from "@crosscheck/server/admin/prune-drafts";
import { requireDatabase } from "@crosscheck/server/platform/has-database";
import { openStorage } from "@crosscheck/server/platform/services";
import { serviceOptions } from "../host/service-options";

interface PruneOptions {
  olderThan: string;
  dryRun?: true;
  json?: true;
}

export async function prune({ olderThan, dryRun, json }: PruneOptions): Promise<void> {
  // Days alone: `6m` would be minutes to `--since` and months to a person, and this cannot be undone.
  const [, days] = /^(\d+) ?d$/.exec(olderThan) ?? [];
  if (!days)
    throw new InputError(`Cannot read --older-than "${olderThan}". Give an age in days, such as 90d.`);
  const options = serviceOptions();
  requireDatabase(options.environment);
  const database = await openStorage(options, true);
  const report = await pruneDrafts(database, null, { days: Number(days), dryRun }).finally(database.close);
  console.log(json ? JSON.stringify(report) : describe(report));
}

function describe({ dryRun, before, runs, bytes, inReview }: PruneReport): string {
  const old = `that ended before ${before.slice(0, 16)}Z`;
  const done =
    runs === 0
      ? `No run ${old} has drafts to prune.`
      : `${dryRun ? "Would prune" : "Pruned"} the drafts of ${plural(runs, "run")} ${old}: ${plural(bytes, "byte")}.`;
  return inReview === 0 ? done : `${done}\nPassed over ${plural(inReview, "run")} with an open review item.`;
}
