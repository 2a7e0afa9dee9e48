import { runCase } from "@crosscheck/core/run/run-case";
import { makeRunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import { listOf, proposalsOf, scriptedModel } from "@crosscheck/core/testing/scripted-model";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { afterAll, beforeAll, expect, it } from "vitest";
import { getRun } from "../runs/get-run";
import { findProject } from "../team/projects";
import { type StaffedServer, staffedServer } from "../testing/staffed-server";
import { recordRun } from "./record-run";

let server: StaffedServer;
beforeAll(async () => {
  server = await staffedServer({});
});
afterAll(() => server.close());

/** A run as the command line makes it. */
async function runHere(task, planner?) {
  const choices = { producer: null, judge: null, planner, settings: settingsSchema.parse({}) };
  const spec = makeRunSpec({ task, output: listOf(5) }, choices, builtInVerifiers);
  const { events } = await runCase(spec, {
    verifiers: builtInVerifiers,
    openModel: async (id) => scriptedModel(id, [proposalsOf([{ check: "items", number: 5 }])]),
  });
  return {
    spec,
    events,
    planned: events.find(({ type }) => type === "planned"),
    ending: events.at(-1).ending,
  };
}

async function record({ spec, events }) {
  const { services, admin } = server;
  const { id: projectId } = await findProject(services.database.prisma, null);
  const { id } = await recordRun(
    services,
    admin.actor,
    { projectId, batchId: null, caseId: null, spec, events },
    null,
  );
  return getRun(services, id);
}

const plannedRun = () => runHere("Nenne 5 Städte", "ollama/planner");
const uncheckedRun = () => runHere("List 5 fruits. Every line must rhyme.");

it("stores a planned run with its planner, its checks and its call", async () => {
  const run = await record(await plannedRun());
  expect(run).toMatchObject({ verdict: "passed", planner: "ollama/planner", calls: [{ role: "planner" }] });
  expect(run.plan.checks).toContainEqual(
    expect.objectContaining({ verifier: "item-count", origin: "planner" }),
  );
  expect((await server.call("GET", "runs?model=ollama/planner")).items).toMatchObject([{ id: run.id }]);
});

it.each([
  [
    "invalid options",
    ({ planned }) =>
      Object.assign(
        planned.plan.checks.find(({ planner }) => planner),
        { options: { count: "many" } },
      ),
    /options are not valid/,
  ],
  ["a dropped demand", ({ planned }) => planned.plan.demands.pop(), /cannot follow/],
  [
    "a waived demand",
    ({ planned }) => Object.assign(planned.plan.demands[0], { checkedBy: "waived" }),
    /cannot follow/,
  ],
  [
    "a plan after the findings",
    ({ events, planned }) => events.splice(-2, 0, ...events.splice(events.indexOf(planned), 1)),
    /cannot follow/,
  ],
])("refuses a planned run with %s", async (_, spoil, message) => {
  const run = await plannedRun();
  spoil(run);
  await expect(record(run)).rejects.toThrow(message);
});

it.each([{ verdict: "passed", cause: null }, { cause: "internal" }])(
  "refuses an unchecked run that ends with %j",
  async (change) => {
    const run = await uncheckedRun();
    Object.assign(run.ending, change);
    await expect(record(run)).rejects.toThrow(/does not follow/);
  },
);

it("takes an older command line's pass where it is earned, and else stores it as unchecked", async () => {
  const causes = [];
  for (const run of [await runHere("List 5 fruits."), await uncheckedRun()]) {
    run.spec.plan.demands = undefined;
    Object.assign(run.ending, { verdict: "passed", cause: null });
    const { cause, demands } = await record(run);
    causes.push([cause, demands.length]);
  }
  expect(causes).toEqual([
    [null, 1],
    ["unchecked", 2],
  ]);
});
