import { ModelError } from "@crosscheck/core/models/model-error";
import { runCase } from "@crosscheck/core/run/run-case";
import { makeRunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import { gradesOf, listOf, proposalsOf, scriptedModel } from "@crosscheck/core/testing/scripted-model";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { afterAll, beforeAll, expect, it } from "vitest";
import { pruneDrafts } from "../admin/prune-drafts";
import { asGiven } from "../batches/draft-runs";
import { loadDrafts } from "../batches/load-drafts";
import { startNextAttempt } from "../reviews/decide";
import { cancelRun } from "../runs/cancel-runs";
import { findRun, getRun } from "../runs/get-run";
import { loadEvents } from "../runs/load-events";
import { resumeRuns } from "../runs/resume-runs";
import { findProject } from "../team/projects";
import { type StaffedServer, staffedServer } from "../testing/staffed-server";
import { recordRun } from "./record-run";

let server: StaffedServer;
beforeAll(async () => {
  server = await staffedServer({});
});
afterAll(() => server.close());

/** A run as the command line makes it. */
async function runHere(task, planner?, usage?) {
  const choices = { producer: null, judge: null, planner, settings: settingsSchema.parse({}) };
  const spec = makeRunSpec({ task, output: listOf(5), usage }, choices, builtInVerifiers);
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
    ({ events, planned }) => events.splice(-1, 0, ...events.splice(events.indexOf(planned), 1)),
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

it("books a given output's call once, whether the command line sends it or is too old to", async () => {
  const run = await runHere("List 5 fruits.", undefined, { inputTokens: 7, outputTokens: 9 });
  const older = {
    spec: { ...run.spec, version: undefined },
    events: run.events.filter(({ type }) => !type.startsWith("call-")),
  };
  for (const sent of [run, older]) {
    const { id, calls } = await record(sent);
    expect(calls).toMatchObject([{ number: 1, source: "client", inputTokens: 7, outputTokens: 9 }]);
    expect((await findRun(server.services, id)).spec.version).toBe(2);
  }
  await expect(record({ ...run, spec: { ...run.spec, version: 3 } })).rejects.toThrow(/newer version/);
});

/** A run with a refused call, a tool call, a reply from another model and a judge that is asked twice. */
async function eventfulRun() {
  const saving = { id: null, name: "write_file", arguments: { path: "a.md", content: "quince \0 \ud800" } };
  const turns = {
    "ollama/producer": [
      new ModelError("busy", "Busy.", { retryable: true, refused: true }),
      { toolCalls: [{ ...saving, name: "save" }] },
      { text: listOf(5), thinking: "Five.", model: "another", rawUsage: { eval_count: 200 } },
    ],
    "ollama/judge": ["No idea.", gradesOf(9)],
  };
  const spec = makeRunSpec(
    { task: "List 5 fruits.", system: "Be brief.", context: "A report", type: "general", readDemands: false },
    {
      ...{ producer: "ollama/producer", judge: "ollama/judge", panel: [] },
      ...{ settings: settingsSchema.parse({}), spending: { budget: { tokens: 100_000 } } },
    },
    builtInVerifiers,
  );
  const { events, state } = await runCase(spec, {
    verifiers: builtInVerifiers,
    openModel: async (id) => scriptedModel(id, turns[id], { tools: true, vendor: "acme", local: true }),
    priceOf: () => ({ inputPerMillion: "1", outputPerMillion: "2" }),
    clock: { now: () => 0, sleep: async () => {} },
  });
  return { spec, events, transcript: state.drafts[0].transcript };
}

it("loses no field of a run, apart from the money that the client had set aside", async () => {
  const { spec, events } = await eventfulRun();
  for (const field of [
    "vendor",
    "local",
    "refused",
    "transcript",
    "answered-as",
    "judge-unreadable",
    "scored",
  ])
    expect(JSON.stringify(events)).toContain(`"${field}"`);
  const { id } = await record({ spec, events });
  expect((await findRun(server.services, id)).spec).toEqual(spec);
  expect(await loadEvents(server.services.database.prisma, { runId: id, attempt: 1 })).toEqual(
    events.map((event) =>
      event.type === "call-started"
        ? { ...event, call: { ...event.call, source: "client", worstCase: undefined } }
        : event,
    ),
  );
});

// Last, because it prunes the runs of the tests above too.
it("carries a transcript through checking again, sending back and resuming, until it is pruned", async () => {
  const { services, admin } = server;
  const { prisma } = services.database;
  const { transcript, ...run } = await eventfulRun();
  const { id: runId } = await record(run);
  const [stored] = await loadDrafts(prisma, [[runId, 1, 1]]);
  expect(asGiven(stored).transcript).toEqual(transcript);

  await prisma.$transaction((tx) => startNextAttempt(services, tx, { runId, attempt: 1 }, "Again."));
  await cancelRun(services, admin.actor, runId);
  await prisma.$transaction((tx) => resumeRuns(services, tx, [runId]));
  await cancelRun(services, admin.actor, runId);
  const [sentBack] = await loadEvents(prisma, { runId, attempt: 3 });
  expect(sentBack.previous.transcript).toEqual(transcript);

  const copies = async () => [
    await prisma.draft.count({ where: { runId, transcript: { contains: "quince" } } }),
    await prisma.event.count({ where: { runId, data: { contains: "quince" } } }),
  ];
  expect(await copies()).toEqual([3, 0]);
  await prisma.reviewItem.updateMany({ data: { outcome: "good" } });
  await pruneDrafts(services.database, admin.actor, { days: 0 });
  expect(await copies()).toEqual([0, 0]);
});
