import { setTimeout as sleep } from "node:timers/promises";
import { unusedUrl } from "@crosscheck/providers/testing/local-server";
import type { Launched } from "../../apps/cli/src/testing/crosscheck";
import { type Mode, withSite } from "../rig/site";
import { note, quantile, report } from "./figures";
import { withLiteLlm } from "./litellm";
import { resourcesOf } from "./process-resources";
import { atRate, type Route, readStream, type StreamingProvider, startStreamingProvider } from "./streams";

const rate = { perSecond: 50, warmSeconds: 10, seconds: 30 };
const open = { streams: 500, seconds: 70 };

/** Streams in the default mode, in which every answer is also verified and stored. */
export async function gateway(mode: Mode, liteLlm?: string): Promise<void> {
  const provider = await startStreamingProvider();
  const env = { OPENAI_BASE_URL: provider.url };
  try {
    const direct = await firstBytes({ url: provider.url, apiKey: "none" });
    const added = (times: number[]): [median: number, p99: number] => [
      quantile(times, 0.5) - quantile(direct, 0.5),
      quantile(times, 0.99) - quantile(direct, 0.99),
    ];
    const say = ([median, p99]: number[]): string =>
      `${median?.toFixed(1)} ms at the median, ${p99?.toFixed(1)} ms at p99`;
    note(`Direct calls, first byte: ${say([quantile(direct, 0.5), quantile(direct, 0.99)])}`);
    if (liteLlm)
      note(`LiteLLM's proxy adds ${say(added(await withLiteLlm(liteLlm, provider.url, firstBytes)))}`);

    await withSite({ mode, ollamaUrl: await unusedUrl(), env }, async (site) => {
      const server = await site.start("serve");
      const route = { url: `${site.url}/gateway/openai/v1`, apiKey: site.apiKey };
      const calls = rate.perSecond * (rate.warmSeconds + rate.seconds);
      async function measure(label: string): Promise<void> {
        const before = await resourcesOf(server);
        const [median, p99] = added(await firstBytes(route));
        report(`${label} adds ${say([median, p99])}`, "at most 10 and 40", median <= 10 && p99 <= 40);
        const seconds = (await resourcesOf(server)).cpuSeconds - before.cpuSeconds;
        note(`${((1000 * seconds) / calls).toFixed(1)} ms of the server's processor time a call`);
      }
      await measure(`At ${rate.perSecond} requests a second the gateway`);
      const { id } = await site.withDatabase(({ prisma }) => prisma.project.findFirstOrThrow());
      await site.send(`/api/internal/projects/${id}/budget`, { budget: { tokens: 1e9 } }, { method: "PUT" });
      await measure("Under a budget it");
      await openStreams(route, provider, server);

      // The last 500 answers came at once, and are still being checked.
      await sleep(15_000);
      await server.stop();
      const verified = await site.withDatabase(({ prisma }) =>
        prisma.call.count({
          where: { status: "completed", of: { verdict: { not: null }, drafts: { some: {} } } },
        }),
      );
      const all = 2 * calls + open.streams;
      report(`${verified} of ${all} calls are booked and verified`, "all", verified === all);
    });
  } finally {
    await provider.close();
  }
}

async function firstBytes(route: Route): Promise<number[]> {
  await atRate(route, rate.perSecond, rate.warmSeconds);
  return atRate(route, rate.perSecond, rate.seconds);
}

/** Memory is taken as the least of each stretch, since garbage comes and goes. */
async function openStreams(route: Route, provider: StreamingProvider, server: Launched): Promise<void> {
  provider.pieces = open.seconds * 10;
  const before = (await resourcesOf(server)).megabytes;
  const streams = Promise.all(Array.from({ length: open.streams }, (_, shop) => readStream(route, shop)));
  const samples: number[] = [];
  const sampling = async (): Promise<void> => {
    while (samples.length < open.seconds - 10) {
      await sleep(1000);
      samples.push((await resourcesOf(server)).megabytes);
    }
  };
  await Promise.all([streams, sampling()]);
  const [early, late] = [Math.min(...samples.slice(10, 20)), Math.min(...samples.slice(-10))];
  report(
    `${open.streams} streams of 10 chunks a second: ${before.toFixed(0)} MB before, ${early.toFixed(0)} MB after 20 s, ${late.toFixed(0)} MB after ${samples.length} s`,
    "under 10% more in between",
    late < 1.1 * early,
  );
}
