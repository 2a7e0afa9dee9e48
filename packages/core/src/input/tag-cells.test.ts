import { expect, it } from "vitest";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { readCases } from "./read-cases";

const tagsIn = async (text) =>
  (await readCases(Buffer.from(text), "cases", builtInVerifiers)).map((each) => each.case.tags);

it.each([
  ['task,tags\nHi,"a=b, c=d"\nHo,', [{ a: "b", c: "d" }, undefined]],
  ['task,Tags\nHi,"{""a"": 1}"', [{ a: "1" }]],
  ["task,tag:feature,tags.prompt\nHi,search,2\nHo,,3", [{ feature: "search", prompt: "2" }, { prompt: "3" }]],
  ['{"task": "Hi", "tags": {"a": true}}', [{ a: "true" }]],
  ['task,tags\nHi,"easy, geo"', [undefined]],
])("reads the tags of %j", async (text, tags) => {
  expect(await tagsIn(text)).toEqual(tags);
});

it("names the cell of a tag that it cannot read", async () => {
  await expect(tagsIn("task,tags\nHi,a=b\nHo,easy")).rejects.toThrow(/column "tags".*no value/s);
});
