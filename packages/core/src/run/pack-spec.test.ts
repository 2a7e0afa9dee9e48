import { expect, it } from "vitest";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { packSpec } from "./pack-spec";
import { makeRunSpec, settingsSchema } from "./run-spec";
import { storedSpec } from "./upgrade-spec";

it("stores a long variable once, and gives it back", () => {
  const [article, summary, notes] = ["Tea. ".repeat(99), "Sun. ".repeat(99), "Rain. ".repeat(99)];
  const variables = { article, n: 2, summary, notes };
  const given = { task: "Summarise it.", context: `Read: ${article}`, expected: summary, variables };
  const spec = makeRunSpec(
    given,
    { producer: "a/b", judge: null, settings: settingsSchema.parse({}) },
    builtInVerifiers,
  );
  const stored = packSpec(spec);
  expect([article, summary, notes].map((text) => stored.split(text).length - 1)).toEqual([1, 1, 1]);
  expect(storedSpec(stored)).toEqual(spec);
});
