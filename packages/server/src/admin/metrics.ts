import { resultOf } from "@crosscheck/core/run/result";
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import { grains } from "../ledger/rollups";
import { countLiveWorkers } from "../platform/presence";
import type { Services } from "../platform/services";

const ofProcess = new Registry();

/** Labelled by the route's pattern, so that ids make no new series. */
export const requestSeconds: Histogram<"method" | "route" | "status"> = new Histogram({
  name: "crosscheck_http_request_duration_seconds",
  help: "Time that this process took to answer API requests.",
  labelNames: ["method", "route", "status"],
  buckets: [0.01, 0.03, 0.1, 0.3, 1, 3, 10],
  registers: [ofProcess],
});

interface ModelUsage {
  model: string;
  calls: number;
  unknown: number;
  uncosted: number;
  input: number;
  output: number;
  dollars: number;
}

/** Prometheus's text format. All but the process's own figures come from the database, so any server gives the same. */
export async function getMetrics({ database }: Services): Promise<Response> {
  const { prisma } = database;
  const [workers, runs, open, usage] = await Promise.all([
    countLiveWorkers(database),
    prisma.run.groupBy({ by: ["status", "verdict", "cause"], where: { purpose: "work" }, _count: true }),
    prisma.reviewItem.count({ where: { outcome: null } }),
    prisma.$queryRaw<ModelUsage[]>`
      SELECT model, sum(calls)::float8 AS calls, coalesce(sum(calls) FILTER (WHERE NOT reported), 0)::float8 AS unknown,
        sum("uncostedCalls")::float8 AS uncosted, sum("inputTokens")::float8 AS input, sum("outputTokens")::float8 AS output,
        sum("costUsd")::float8 AS dollars
      FROM usage_rollup WHERE tag = '' AND minutes = ${grains.at(-1)} GROUP BY model ORDER BY model`,
  ]);
  const registers = [new Registry()];
  const gauge = (name: string, help: string, labelNames: string[] = []): Gauge =>
    new Gauge({ name, help, labelNames, registers });
  gauge("process_resident_memory_bytes", "Resident memory of this process.").set(process.memoryUsage.rss());
  gauge("crosscheck_workers", "Workers that are alive.").set(workers);
  gauge("crosscheck_open_reviews", "Items that wait for a reviewer.").set(open);
  const byState = gauge("crosscheck_runs", "Runs by their latest verdict, or status if they have none.", [
    "state",
  ]);
  for (const state of ["queued", "running", "cancelled", "passed", "failed", "inconclusive", "unchecked"])
    byState.set({ state }, 0);
  for (const group of runs) byState.inc({ state: resultOf(group) ?? group.status }, group._count);

  const counters = [
    ["calls", "calls", "Settled calls."],
    ["unknown", "unreported_calls", "Calls with a missing count, which the token totals leave out."],
    ["input", "input_tokens", "Input tokens, cached ones included."],
    ["output", "output_tokens", "Output tokens, thinking included."],
    ["dollars", "cost_dollars", "US dollars."],
  ] as const;
  for (const [field, name, help] of counters) {
    const counter = new Counter({ name: `crosscheck_${name}_total`, help, labelNames: ["model"], registers });
    for (const row of usage) counter.inc({ model: row.model }, row[field]);
  }
  // It falls when earlier calls are priced, so it is no counter.
  const uncosted = gauge("crosscheck_uncosted_calls", "Calls that the cost leaves out.", ["model"]);
  for (const row of usage) uncosted.set({ model: row.model }, row.uncosted);

  const all = Registry.merge([...registers, ofProcess]);
  return new Response(await all.metrics(), { headers: { "content-type": all.contentType } });
}
