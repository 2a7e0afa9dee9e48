import { setTimeout as sleep } from "node:timers/promises";
import { formatNumber } from "@crosscheck/core/text/format";
import { chat, otlpJson } from "@crosscheck/server/traces/testing/otlp-json";
import { type Mode, type Site, withSite } from "../rig/site";
import { note, report, timed } from "./figures";
import { withModels } from "./models";
import { resourcesOf } from "./process-resources";

/** An exporter's usual batch. */
const batchSize = 512;
const [batches, senders] = [40, 4];

const content = (trace: number): Record<string, string> => ({
  "gen_ai.system_instructions":
    "You answer questions about birds for a nature reserve. Never use emojis. ".repeat(10),
  "gen_ai.input.messages": JSON.stringify([{ role: "user", content: `List 3 birds of garden ${trace}.` }]),
  "gen_ai.output.messages": JSON.stringify([{ role: "assistant", content: "1. Wren\n2. Robin\n3. Crow" }]),
});

interface Kind {
  name: string;
  hasTags?: true;
  hasContent?: true;
}

const plain: Kind = { name: "without tags or content" };
const kinds: Kind[] = [
  plain,
  { name: "with three tags", hasTags: true },
  { name: "with three tags and content", hasTags: true, hasContent: true },
];

/** Every span is a model's, in a trace of its own, which is the most work that a span can be. */
function batchOf(index: number, { hasTags, hasContent }: Kind): string {
  const spans = Array.from({ length: batchSize }, (_, place) => {
    const trace = index * batchSize + place + 1;
    // Of 30,000 customers, a few make most of the calls.
    const tags = `feature=f${trace % 8},prompt=v${trace % 5},customer=c${Math.floor(30_000 ** ((trace * 0.618_034) % 1))}`;
    const more = { "gen_ai.response.id": `chatcmpl-${trace}`, ...(hasTags && { "crosscheck.tags": tags }) };
    return { trace, id: 1, attributes: chat(200, 20, { ...more, ...(hasContent && content(trace)) }) };
  });
  return JSON.stringify(otlpJson(spans));
}

async function sendAll({ url, apiKey }: Site, bodies: string[]): Promise<void> {
  const headers = { authorization: `Bearer ${apiKey}`, "content-type": "application/json" };
  for (let body = bodies.shift(); body; body = bodies.shift()) {
    const response = await fetch(`${url}/api/v1/otel/v1/traces`, { method: "POST", headers, body });
    const reply = await response.text();
    if (reply !== "{}") throw new Error(`The traces were answered ${response.status}: ${reply}`);
  }
}

export function traces(mode: Mode): Promise<void> {
  return withModels(0, (models) =>
    withSite({ mode, ollamaUrl: models.url }, async (site) => {
      const server = await site.start("serve");
      await sendAll(site, [batchOf(0, plain)]);
      const spans = batches * batchSize;
      for (const [round, kind] of kinds.entries()) {
        const bodies = Array.from({ length: batches }, (_, index) =>
          batchOf(1 + round * batches + index, kind),
        );
        const before = await resourcesOf(server);
        const took = await timed(() =>
          Promise.all(Array.from({ length: senders }, () => sendAll(site, bodies))),
        );
        const cpuSeconds = (await resourcesOf(server)).cpuSeconds - before.cpuSeconds;
        const calls = await site.withDatabase(({ prisma }) => prisma.call.count());
        const rate = Math.round((1000 * spans) / took);
        report(
          `${formatNumber(spans)} spans ${kind.name}: ${formatNumber(rate)} a second, in ${cpuSeconds} s of the server's processor time`,
          "2,000 a second, all stored",
          rate >= 2000 && calls === batchSize + (round + 1) * spans,
        );
      }
      const countRuns = (): Promise<number> => site.withDatabase(({ prisma }) => prisma.run.count());
      const [before, { cpuSeconds }] = [await countRuns(), await resourcesOf(server)];
      const took = await timed(() => sleep(15_000));
      const [runs, after] = [(await countRuns()) - before, await resourcesOf(server)];
      const each = ((1000 * (after.cpuSeconds - cpuSeconds)) / runs).toFixed(1);
      note(
        `Their content is then verified at ${Math.round((1000 * runs) / took)} runs a second, in ${each} ms of processor time each`,
      );
    }),
  );
}
