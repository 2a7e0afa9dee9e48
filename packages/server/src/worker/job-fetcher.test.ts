import { expect, it } from "vitest";
import { jobsToFetch } from "./job-fetcher";

const singles = (count) => Array(count).fill(0);
const large = (count) => Array(count).fill(-4);

it.each([
  ["fills its places", { held: large(1) }, { count: 3 }],
  ["takes no more when they are full", {}, null],
  ["takes others beside runs that an endpoint holds up", { heldUp: 3 }, { count: 3 }],
  ["but only so many", { heldUp: 100, held: singles(12) }, null],
  ["takes quick runs ahead", { runsPerSecond: 100 }, { count: 40 }],
  ["and waits until a fetch is worth it", { runsPerSecond: 100, held: singles(30) }, null],
  ["takes a group for local models", { groupsModels: true }, { count: 16 }],
  [
    "takes what outranks the runs in line, however many they are",
    { held: large(200) },
    { count: 4, above: -4 },
  ],
  ["and a single run before a small batch", { held: [...large(9), -2, -2, -2, -2] }, { count: 4, above: -2 }],
  ["up to its capacity", { held: [...large(9), ...singles(4)] }, null],
])("%s", (_, load, expected) => {
  const full = { concurrency: 4, held: large(4), heldUp: 0, groupsModels: false, runsPerSecond: 0 };
  expect(jobsToFetch({ ...full, ...load })).toEqual(expected);
});
