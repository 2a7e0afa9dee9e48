import { expect, test } from "vitest";
import { ModelError } from "../../models/model-error";
import { runCase } from "../../run/run-case";
import { makeRunSpec, settingsSchema } from "../../run/run-spec";
import { scriptedModel } from "../../testing/scripted-model";
import { builtInVerifiers as verifiers } from "../built-in-verifiers";

async function go(turn, check = {}, passAt = null) {
  const model = scriptedModel("test/embed", [turn]);
  const checks = [{ verifier: "similar", options: { to: ["Hello"], model: "test/embed" }, ...check }];
  const choices = { producer: null, judge: null, settings: settingsSchema.parse({}) };
  const spec = makeRunSpec({ task: "Greet.", output: "Hi", checks, passAt }, choices, verifiers);
  const { state } = await runCase(spec, { verifiers, openModel: async () => model });
  return {
    ...state.ending,
    calls: state.calls,
    sent: model.requests[0].messages.map(({ content }) => content),
  };
}

const at = (...vector) => ({ vectors: [[2, 0], vector] });

test("books one call and holds the cosine against the threshold", async () => {
  expect(await go(at(4, 3))).toMatchObject({
    verdict: "passed",
    sent: ["Hi", "Hello"],
    calls: [{ stage: "embed", model: "test/embed", status: "completed" }],
  });
  expect((await go(at(3, 4))).reason).toContain("gave a similarity of 0.6");
});

test("scores the cosine, and under not the rest of it", async () => {
  expect((await go(at(3, 4), {}, 0.6)).verdict).toBe("passed");
  expect((await go(at(3, 4), { not: true }, 0.5)).reason).toContain("scored 0.4,");
});

test("is inconclusive when the call fails", async () => {
  const down = new ModelError("rejected", "No key.", { retryable: false });
  expect(await go(down, { not: true })).toMatchObject({ verdict: "inconclusive", cause: "similar" });
});
