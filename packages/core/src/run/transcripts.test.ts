import { expect, it } from "vitest";
import { z } from "zod";
import { transcriptSchema } from "../case/transcript";
import { listOf, scriptedModel } from "../testing/scripted-model";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { runCase } from "./run-case";
import { makeRunSpec, settingsSchema } from "./run-spec";

const task = "List 5 fruits.";
const said = (role, text) => ({ type: "message", role, text });
const write = (path, content) => ({ id: null, name: "write_file", arguments: { path, content } });

/** Gives what the drafts keep, and what a verifier was shown of each. */
async function go(input, turns = [], { tools = false, asIs = undefined, transcript = undefined } = {}) {
  const shown = [];
  const watcher = {
    ...{ id: "watcher", title: "", summary: "", options: z.object({}), standing: true, describe: () => "" },
    verify(evidence) {
      shown.push(evidence.transcript && transcriptSchema.parse(evidence.transcript));
      return { findings: [{ status: "passed", message: "Seen" }] };
    },
  };
  const verifiers = [...builtInVerifiers, watcher];
  const model = scriptedModel("test/producer", turns, { tools });
  const choices = { producer: model.info.id, judge: null, settings: settingsSchema.parse({}), asIs };
  const spec = makeRunSpec({ task, ...input }, choices, verifiers);
  if (transcript) spec.given.transcript = transcript;
  const { state } = await runCase(spec, { verifiers, openModel: async () => model });
  return { kept: state.drafts.map((draft) => draft.transcript), shown, requests: model.requests };
}

it("keeps nothing of a lone reply, and shows verifiers the prompt and the reply", async () => {
  const input = { system: "Be brief.", context: "A market report" };
  const { kept, shown, requests } = await go(input, [listOf(5)], { tools: true, asIs: true });
  expect(kept).toEqual([[]]);
  expect(shown).toEqual([
    [
      said("system", "Be brief."),
      said("user", "A market report"),
      said("user", task),
      said("assistant", listOf(5)),
    ],
  ]);
  expect(requests[0].messages.map(({ content }) => content)).toEqual([
    "Be brief.",
    `A market report\n\n${task}`,
  ]);
});

it("keeps each tool call with its result, in order, and not the task", async () => {
  const turns = [{ text: "Saving.", toolCalls: [write("", "x"), write("a.md", "abc")] }, listOf(5)];
  const { kept, shown } = await go({}, turns, { tools: true });
  const steps = [
    said("assistant", "Saving."),
    {
      ...{ type: "tool", name: "write_file", arguments: { path: "", content: "x" } },
      result: { text: "Error: nothing was saved: the path names no file", isError: true },
    },
    {
      ...{ type: "tool", name: "write_file", arguments: { path: "a.md", content: "abc" } },
      result: { text: "Saved 3 bytes to a.md", isError: false },
    },
    said("assistant", listOf(5)),
  ];
  expect([kept, shown]).toEqual([[steps], [[said("user", task), ...steps]]]);
});

it("shows what a repair was told, which is nothing of a hidden test", async () => {
  const checks = [{ verifier: "regex", options: { pattern: "quince" } }];
  const { shown, requests } = await go({ checks }, [listOf(4), listOf(5)]);
  expect(shown.at(-1)).toEqual([
    said("user", task),
    { type: "gap", reason: "The drafts before this one" },
    said("user", requests[1].messages.at(-1).content),
    said("assistant", listOf(5)),
  ]);
  expect(JSON.stringify(shown)).not.toContain("quince");
});

it("shows a given output's transcript as it came, and none where it brings none", async () => {
  const transcript = [said("user", "Hello"), said("assistant", listOf(5))];
  expect((await go({ output: listOf(5) }, [], { transcript })).shown).toEqual([transcript]);
  expect((await go({ output: listOf(5) })).shown).toEqual([null]);
});
