import { expect, it } from "vitest";
import { memoryWorkspace } from "../case/memory-workspace";
import { unknownUsage } from "../models/model";
import { listOf, scriptedModel } from "../testing/scripted-model";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { runPipeline } from "./run-pipeline";
import { makeRunSpec, settingsSchema } from "./run-spec";

async function produce(turns, { thinking = true, ...settings } = {}) {
  const producer = scriptedModel("test/producer", turns, { thinking });
  const choices = { producer: "test/producer", judge: null, settings: settingsSchema.parse(settings) };
  const events = runPipeline(makeRunSpec({ task: "List 5 fruits." }, choices, builtInVerifiers), {
    verifiers: builtInVerifiers,
    openModel: async () => producer,
    workspace: memoryWorkspace(),
    priceOf: () => null,
    clock: { now: () => 0, sleep: async () => {} },
    signal: new AbortController().signal,
  });
  for await (const event of events)
    if (event.type === "ended") return { ...event.ending, requests: producer.requests };
}

const spent = (reasoningTokens) => ({ ...unknownUsage, outputTokens: 4096, reasoningTokens });

it.each([
  [{}, 16_384],
  [{ thinking: false }, 4096],
  [{ maxOutputTokens: 500 }, 500],
])("limits the reply of %j to %i tokens", async (options, maxOutputTokens) => {
  expect((await produce([listOf(5)], options)).requests).toMatchObject([{ maxOutputTokens }]);
});

it.each([
  { usage: spent(4096) },
  { usage: spent(4000), text: listOf(2) },
  { thinking: "Which fruits?" },
  { text: "<think>Which fruits?" },
])("is inconclusive, and pays once, when reasoning leaves no room: %j", async (turn) => {
  expect(await produce([{ ...turn, stop: "length" }])).toMatchObject({
    verdict: "inconclusive",
    cause: "reasoning-limit",
    requests: [{}],
  });
});

it("repairs an answer that was itself too long, and hands the model its thinking back", async () => {
  const long = { usage: spent(100), thinking: "Fruits.", text: listOf(3), stop: "length" };
  const { verdict, requests } = await produce([long, listOf(5)]);
  expect(verdict).toBe("passed");
  expect(requests[1].messages.at(-2)).toMatchObject({ role: "assistant", thinking: "Fruits." });
});
