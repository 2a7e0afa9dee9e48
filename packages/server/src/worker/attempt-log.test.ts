import { expect, it } from "vitest";
import { AttemptLog } from "./attempt-log";

it("stores a reply with what it bought as soon as the attempt waits for anything", async () => {
  const commits: string[][] = [];
  const commit = async ({ events }) => {
    commits.push(events.map(({ type }) => type));
    return { held: true, admission: null };
  };
  const log = new AttemptLog({}, 0, commit, () => {});
  log.add({ type: "call-ended" });
  await Promise.resolve();
  log.add({ type: "voted" });
  await new Promise(setImmediate);
  expect(commits).toEqual([["call-ended", "voted"]]);
});
