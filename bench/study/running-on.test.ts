import { runCase } from "@crosscheck/core/run/run-case";
import { makeRunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import { inPieces, listOf, scriptedModel } from "@crosscheck/core/testing/scripted-model";
import { builtInVerifiers as verifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { expect, it } from "vitest";
import { runningOn } from "./running-on";

it("reads the rest of a stopped call, which the run does not get, and nothing of a whole one", async () => {
  const loop = "The water is deep and very blue. ".repeat(300);
  const rests = [];
  const model = runningOn(inPieces(scriptedModel("test/producer", [loop, listOf(5)])), (rest) =>
    rests.push(rest),
  );
  const choices = { producer: "test/producer", judge: null, settings: settingsSchema.parse({}) };
  const spec = makeRunSpec({ task: "List 5 fruits." }, choices, verifiers);
  const { state } = await runCase(spec, { verifiers, openModel: async () => model });

  expect(state.drafts.map(({ stop }) => stop)).toEqual(["runaway", "finished"]);
  expect(rests).toHaveLength(1);
  // One piece was read to see that the model was still writing.
  expect(loop.length - state.drafts[0].reply.length - rests[0].characters).toSatisfy((n) => n > 0 && n < 100);
});
