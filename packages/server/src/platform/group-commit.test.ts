import { expect, it } from "vitest";
import { groupCommit } from "./group-commit";

it("commits concurrent items together, and lets a bad one fail alone", async () => {
  const groups = [];
  const write = groupCommit(async (items) => {
    groups.push(items);
    if (items.includes("bad")) throw new Error("refused");
    return items.map((item) => item.toUpperCase());
  });
  expect(await Promise.all(["a", "b", "c"].map(write))).toEqual(["A", "B", "C"]);
  expect(groups).toEqual([["a", "b", "c"]]);
  const mixed = await Promise.allSettled(["d", "bad", "e"].map(write));
  expect(mixed.map((result) => result.value ?? result.reason.message)).toEqual(["D", "refused", "E"]);
});

it("ends a group when it is full", async () => {
  const groups: number[][] = [];
  const write = groupCommit(
    async (items: number[]) => groups[groups.push(items) - 1],
    (item) => item * 1e6,
  );
  await Promise.all([1, 2, 9, 5, 1, 1].map(write));
  expect(groups).toEqual([[1, 2, 9], [5], [1, 1]]);
});

it("keeps items in order, and commits one group at a time", async () => {
  const log: string[] = [];
  const commit = async (items: string[]) => {
    log.push(`commit ${items}`);
    await new Promise(setImmediate);
    log.push("committed");
    return items;
  };
  await Promise.all(["a", "b", "c"].map(groupCommit(commit, () => 2e6)));
  expect(log).toEqual(["commit a,b", "committed", "commit c", "committed"]);
});
