import { setTimeout as sleep } from "node:timers/promises";
import type { Launched } from "../../apps/cli/src/testing/crosscheck";
import { median } from "../rig/median";
import { type Mode, withSite } from "../rig/site";
import { ms, note, report } from "./figures";
import { withModels } from "./models";
import { resourcesOf } from "./process-resources";
import { runBatch } from "./run-batch";

const atOnce = 16;
const concurrency = ["--concurrency", String(atOnce)];
const repeats = 3;

/** Batches of 1,000 runs, each the first work after a start, in turns with the baseline so that a busy spell slows both alike. */
export function thousandRuns(mode: Mode): Promise<void> {
  return withModels(0, async (models) => {
    const [firsts, seconds, floors]: [number[], number[], number[]] = [[], [], []];
    // The first round only warms up the scripted models, which would otherwise be cold for one side alone.
    for (let round = 0; round <= repeats; round++) {
      await withSite({ mode, ollamaUrl: models.url }, async (site) => {
        await site.start("serve", ...concurrency);
        const first = await runBatch(site, models, 1000);
        if (round === 0) return;
        firsts.push(first);
        seconds.push(await runBatch(site, models, 1000));
      });
      if (round > 0) floors.push(await models.baseline(1000, atOnce));
    }
    const [first, floor] = [median(firsts), median(floors)];
    report(
      `1,000 runs after a start: ${(first / floor).toFixed(2)} times the baseline, ${ms(first)} against ${ms(floor)}`,
      "at most 2.5",
      first <= 2.5 * floor,
    );
    note(`The next 1,000, with more of the code compiled: ${(median(seconds) / floor).toFixed(2)} times`);
  });
}

/** On PostgreSQL the runs are a separate worker's, whose memory is the one that counts. */
export function tenThousandRuns(mode: Mode): Promise<void> {
  return withModels(0, (models) =>
    withSite({ mode, ollamaUrl: models.url }, async (site) => {
      if (mode === "postgres") await site.start("serve", "--no-worker");
      const worker = await site.start(mode === "postgres" ? "worker" : "serve", ...concurrency);
      const small: number[] = [];
      while (small.length < 3) small.push(await runBatch(site, models, 1000));
      const large = runBatch(site, models, 10_000);
      const memory = await sampleMemory(worker, large);
      const [each, before] = [(await large) / 10_000, median(small) / 1000];
      report(
        `10,000 runs: ${each.toFixed(2)} ms a run, against ${before.toFixed(2)} ms in 1,000`,
        "at most 20% more",
        each <= 1.2 * before,
      );
      const [early = 0, late = 0] = [memory.slice(0, memory.length / 2), memory.slice(memory.length / 2)].map(
        (half) => Math.round(Math.max(...half)),
      );
      const most = mode === "postgres" ? 300 : 450;
      report(
        `Peak memory: ${early} MB in the first half and ${late} MB in the second`,
        `under ${most} MB, and at most 10% more`,
        Math.max(early, late) < most && late <= 1.1 * early,
      );
    }),
  );
}

async function sampleMemory(command: Launched, work: Promise<unknown>): Promise<number[]> {
  const samples: number[] = [];
  const ended = work.then(() => true);
  do samples.push((await resourcesOf(command)).megabytes);
  while (!(await Promise.race([ended, sleep(250, false)])));
  return samples;
}
