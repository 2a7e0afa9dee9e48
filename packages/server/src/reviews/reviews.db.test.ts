import { shippedRubrics } from "@crosscheck/core/judge/shipped-rubrics";
import { gradesOf, listOf } from "@crosscheck/core/testing/scripted-model";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, vi } from "vitest";
import { pruneDrafts } from "../admin/prune-drafts";
import { createBatch } from "../batches/create-batch";
import { getBatch } from "../batches/get-batch";
import { startTrial } from "../judges/rubric-trials";
import { cancelRun } from "../runs/cancel-runs";
import { getRun } from "../runs/get-run";
import { listRuns } from "../runs/list-runs";
import { enterQueue } from "../runs/review/enter-queue";
import { blindPercent, setBlindPercent } from "../runs/review/sampling";
import { listAuditLog } from "../team/audit-log";
import { changeRole, removeMember } from "../team/members";
import { saveProject } from "../team/projects";
import { finishRun, whenFinished } from "../testing/finish-run";
import { overlap } from "../testing/overlap";
import { eventually, type TestServer, type TestUser, testServer } from "../testing/test-server";
import { Worker } from "../worker/worker";
import { explain, reopen } from "./amend-decision";
import { addComment } from "./comments";
import { decideItem } from "./decide";
import { decideGroup } from "./decide-group";
import { getItem } from "./get-item";
import { getCounts, listInbox, markRead } from "./inbox";
import { getInsights } from "./insights";
import { listQueue } from "./list-queue";
import { assign, openForReview, takeNext } from "./share-work";

let ollama: Awaited<ReturnType<typeof startScriptedOllama>>;
let server: TestServer;
let worker: Worker;
let admin: TestUser;
let member: TestUser;
let project: string;
let defaultPercent: number;

beforeAll(async () => {
  const toldOf = (request, words) => request.messages.at(-1).content.includes(words);
  ollama = await startScriptedOllama({
    models: {
      stubborn: {
        reply: (request) => ({
          text: toldOf(request, "Add figs") ? listOf(5) : `Here are 5 fruits:\n\n${listOf(4)}`,
        }),
      },
      babbler: { reply: () => ({ text: "I read quince and liked it." }) },
      judge: { reply: (request) => ({ text: gradesOf(toldOf(request, "dull") ? 3 : 9) }) },
    },
  });
  server = await testServer(ollama.url);
  [admin, member] = [await server.addUser("admin"), await server.addUser("member")];
  defaultPercent = await blindPercent(server.services.database.prisma);
  worker = new Worker(server.services, 8);
  await worker.start();
});
beforeEach(async ({ task }) => {
  project = (await saveProject(server.services, admin.actor, null, { name: task.id })).id;
  await share(0);
});
afterEach(() => expect(server.errors.splice(0)).toEqual([]));
afterAll(async () => {
  await worker.stop();
  await server.services.close();
  await ollama.close();
});

const share = (percent) => setBlindPercent(server.services, admin.actor, { percent });
const run = (input = {}) =>
  finishRun(server.services, admin.actor, { task: "List 5 fruits.", output: listOf(4), project, ...input });
const settled = (id) =>
  eventually(() => getBatch(server.services, id).then((batch) => batch.status === "finished" && batch));
const finishBatch = async (input) =>
  settled((await createBatch(server.services, admin.actor, { project, ...input })).id);
const queue = async (filter = {}) =>
  (await listQueue(server.services, member.actor, { project, ...filter })).groups;
const counts = async (filter) => (await queue(filter)).map(({ cause, count }) => [cause, count]);
const review = (user, { id }, body) => server.send(user, "POST", `/api/v1/runs/${id}/reviews`, body);
const itemOf = async ({ id }, attempt = 1) =>
  (await server.services.database.prisma.reviewItem.findFirst({ where: { runId: id, attempt } })).id;
const detail = (id) => getItem(server.services, member.actor, id);
const reopenStanding = async (id) =>
  reopen(server.services, member.actor, id, { decision: (await detail(id)).review.id });

describe("the queue", () => {
  it("takes what failed or is inconclusive, grouped by cause, and filters it", async () => {
    await Promise.all([
      run(),
      run({ producer: "other/x" }),
      run({ output: listOf(5) }),
      run({ task: "Save a poem to poem.md", output: "Done." }),
    ]);
    expect(await counts()).toEqual([
      ["item-count", 2],
      ["file", 1],
    ]);
    expect(await counts({ cause: "file" })).toEqual([["file", 1]]);
    expect(await counts({ model: "other/x" })).toEqual([["item-count", 1]]);
    expect(await counts({ assignee: "me" })).toEqual([]);
  });

  it("draws 5% of passes and of failures by default", async () => {
    await share(defaultPercent);
    const ended = ["passed", "failed", "inconclusive", null].flatMap((verdict) =>
      Array.from({ length: 100 }, () => ({ verdict })),
    );
    let [draws, stored] = [0, []];
    const tx = { $queryRaw: (_text, _into, _select, rows) => (stored = JSON.parse(rows)) };
    await enterQueue(tx, ended, 5, () => (draws++ % 100) / 100);
    const tally = (verdict) =>
      [true, false].map(
        (blind) => stored.filter((item) => item.verdict === verdict && item.blind === blind).length,
      );
    expect(["passed", "failed", "inconclusive", null].map(tally)).toEqual([
      [5, 0],
      [5, 95],
      [0, 100],
      [0, 0],
    ]);
  });

  it("gives away nothing of a blind item until it is answered, then takes the reason", async () => {
    await share(100);
    const [failed, passed] = [
      await run({ output: null, producer: "ollama/stubborn", judge: "ollama/judge" }),
      await run({ output: listOf(5), judge: "ollama/judge" }),
    ];
    const ids = [await itemOf(failed), await itemOf(passed)];
    expect(await counts()).toEqual([["blind", 2]]);
    expect(await counts({ cause: "item-count" })).toEqual([]);
    const seen = JSON.stringify([await queue(), await detail(ids[0]), await detail(ids[1])]);
    expect(seen).not.toMatch(/passed|failed|gave 4|composite|repair|revise/);
    for (const { id } of [failed, passed]) expect(seen).not.toContain(id);

    const answer = await decideItem(server.services, member.actor, ids[1], { outcome: "bad" });
    expect(answer).toMatchObject({
      blind: true,
      overturns: true,
      wrong: null,
    });
    await explain(server.services, member.actor, ids[1], {
      decision: answer.id,
      note: "Too thin.",
      wrong: "criterion:depth",
    });
    expect(await detail(ids[1])).toMatchObject({
      machine: { verdict: "passed" },
      review: { outcome: "bad", note: "Too thin.", wrong: "criterion:depth" },
    });
    expect((await getInsights(server.services, 1, project)).audit).toEqual({ reviewed: 1, bad: 1 });

    await openForReview(server.services, member.actor, failed.id, { attempt: 1 });
    expect((await decideItem(server.services, member.actor, ids[0], { outcome: "bad" })).blind).toBe(false);
  });

  it("withholds a blind verdict in the API from all but the run's starter, and those who ask for it", async () => {
    const cases = (count) => [{ id: "a", task: "List 5 fruits.", output: listOf(count) }];
    const baseline = await finishBatch({ cases: cases(5) });
    await share(100);
    const { id } = await finishBatch({ cases: cases(4) });
    const [failed] = (await listRuns(server.services, { batch: id })).items;
    const paths = [
      `runs/${failed.id}?`,
      ...["", "&q=fruits", "&verdict=failed", "&cause=item-count", "&q=gave 4"].map(
        (filter) => `runs?batch=${id}${filter}`,
      ),
      `batches/${id}/results?`,
      `batches/${id}/results?verdict=failed`,
      `batches/${id}/comparison?baseline=${baseline.id}`,
    ];
    const read = (user, more = "") =>
      Promise.all(
        paths.map(async (path) => (await server.send(user, "GET", `/api/v1/${path}${more}`)).json()),
      );
    const shown = await read(admin);
    expect(shown[0]).toMatchObject({ verdict: "failed" });
    expect(shown.at(-1).changed).toEqual([{ caseId: "a", change: "broken" }]);
    expect(await read(member, "&reveal=true")).toEqual(shown);

    const hidden = await read(member);
    const blind = { status: "finished", verdict: null, blind: true };
    const [one, none] = [{ items: [blind] }, { items: [] }];
    expect(hidden).toMatchObject([
      { ...blind, output: listOf(4) },
      one,
      one,
      none,
      none,
      none,
      one,
      none,
      { changed: [] },
    ]);
    expect(JSON.stringify(hidden.slice(0, -1))).not.toMatch(/"failed"|gave 4/);
    await review(member, failed, { outcome: "bad" });
    expect((await read(member))[0]).toMatchObject({ verdict: "failed", outcome: "bad" });
  });

  it("lets three items be claimed once each, own ones first, until a claim lapses", async () => {
    const ids = [];
    for (let count = 0; count < 3; count++) ids.push(await itemOf(await run()));
    const take = async (user) => (await takeNext(server.services, user.actor, { project })).id;
    const taken = await Promise.all([admin, member, admin, member].map(take));
    expect(taken.sort()).toEqual([...ids, null]);

    await server.services.database.prisma.reviewItem.updateMany({ data: { claimedUntil: new Date(0) } });
    await assign(server.services, admin.actor, ids[0], { assigneeId: admin.actor.id });
    await assign(server.services, admin.actor, ids[2], { assigneeId: member.actor.id });
    expect([await take(member), await take(member), await take(member)]).toEqual([ids[2], ids[1], null]);
    expect((await listInbox(server.services, member.actor)).items[0]).toMatchObject({
      kind: "assigned",
      itemId: ids[2],
    });
    await assign(server.services, admin.actor, ids[2], { assigneeId: null });
    expect((await listInbox(server.services, member.actor)).items).toEqual([]);
  });

  it.runIf(process.env.TEST_DATABASE_URL)(
    "assigns nothing to someone who is being made a viewer",
    async () => {
      const [id, { actor }] = [await itemOf(await run()), await server.addUser("member")];
      const assigning = overlap(
        server.services,
        (services) => changeRole(services, admin.actor, actor.id, { role: "viewer" }),
        () => assign(server.services, admin.actor, id, { assigneeId: actor.id }),
      );
      await expect(assigning).rejects.toThrow(/is a viewer/);
    },
  );

  it("lists the oldest open items and the latest decided ones, and counts those past the limit", async () => {
    const runs = [await run(), await run(), await run()];
    const [first, second, third] = await Promise.all(runs.map((each) => itemOf(each)));
    const page = (...ids) => [{ count: 3, upTo: third, entries: ids.map((id) => ({ id })) }];
    // An update moves the row behind the others in its table.
    await server.services.database.prisma.reviewItem.update({
      where: { id: first },
      data: { assigneeId: member.actor.id },
    });
    expect(await queue({ limit: 2 })).toMatchObject(page(first, second));
    for (const index of [2, 0, 1]) await review(member, runs[index], { outcome: "bad" });
    expect(await queue({ status: "decided", limit: 2 })).toMatchObject(page(second, first));
  });

  it("decides 200 alike at once, and leaves later, taken and other items open", async () => {
    await finishBatch({
      cases: Array.from({ length: 201 }, (_, id) => ({ id, task: "List 5 fruits.", output: listOf(4) })),
    });
    await takeNext(server.services, admin.actor, { project });
    const [{ cause, verdict, upTo, entries, count, taken }] = await queue();
    expect([count, taken]).toEqual([201, 1]);
    await Promise.all([run(), run({ task: "Describe tea.", output: "" })]);
    const decision = { project, cause, verdict, upTo, offered: 200, outcome: "good" };
    const miscounted = { ...decision, offered: 201, outcome: "bad" };
    await expect(decideGroup(server.services, member.actor, miscounted)).rejects.toThrow(
      /Nothing was decided/,
    );
    await expect(decideGroup(server.services, member.actor, decision)).rejects.toThrow(/Give a reason/);
    const misplaced = { ...decision, note: "No.", wrong: "verifier:file" };
    await expect(decideGroup(server.services, member.actor, misplaced)).rejects.toThrow(/not what failed/);
    expect(
      await decideGroup(server.services, member.actor, {
        ...decision,
        note: "Four will do.",
        wrong: "verifier:item-count",
      }),
    ).toEqual({ decided: 200 });
    expect(await counts()).toEqual([
      ["complete", 1],
      ["item-count", 2],
    ]);
    expect((await detail(entries[1].id)).history).toMatchObject([
      { author: member.actor.name, outcome: "good", bulk: true },
    ]);
    expect(
      (await listRuns(server.services, { project, outcome: "good", verdict: "failed", limit: 200 })).items,
    ).toHaveLength(200);
  });
});

describe("decisions", () => {
  it("lets one of two at once win, and keeps the verdict on record", async () => {
    const failed = await run();
    const answers = await Promise.all([
      review(admin, failed, { outcome: "good", note: "Fine." }),
      review(member, failed, { outcome: "bad" }),
    ]);
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409]);
    const [winner, loser] = await Promise.all(
      answers.sort((a, b) => a.status - b.status).map((answer) => answer.json()),
    );
    expect(loser.detail).toContain(
      `${winner.author} has already decided that this work is ${winner.outcome}`,
    );
    expect(await getRun(server.services, failed.id)).toMatchObject({
      verdict: "failed",
      outcome: winner.outcome,
      attempts: [{ review: winner }],
    });
  });

  it("can be reopened, with every step and its author kept", async () => {
    const passed = await run({ output: listOf(5) });
    await review(admin, passed, { outcome: "bad", note: "Not fruit.", wrong: "unchecked" });
    const id = await itemOf(passed);
    await reopenStanding(id);
    expect([await counts(), (await getRun(server.services, passed.id)).outcome]).toEqual([
      [["passed", 1]],
      null,
    ]);
    await review(member, passed, { outcome: "good" });
    expect(
      (await detail(id)).history.map(({ author, action, outcome }) => [author, action, outcome]),
    ).toEqual([
      [admin.actor.name, "decided", "bad"],
      [member.actor.name, "reopened", null],
      [member.actor.name, "decided", "good"],
    ]);
  });

  it("neither undoes nor explains a decision that another has replaced", async () => {
    const failed = await run();
    const id = await itemOf(failed);
    const { id: decision } = await decideItem(server.services, admin.actor, id, { outcome: "good" });
    await reopenStanding(id);
    await review(member, failed, { outcome: "good" });
    const late = { decision, note: "Four will do.", wrong: "verifier:item-count" };
    for (const act of [reopen, explain])
      await expect(act(server.services, admin.actor, id, late)).rejects.toThrow(
        `${member.actor.name} has since decided`,
      );
    expect(await detail(id)).toMatchObject({ review: { outcome: "good", wrong: null }, ownReview: true });
  });

  it("frees a reopened item whose assignee has left", async () => {
    const [id, { actor }] = [await itemOf(await run()), await server.addUser("member")];
    await assign(server.services, admin.actor, id, { assigneeId: actor.id });
    await decideItem(server.services, actor, id, { outcome: "bad" });
    await removeMember(server.services, admin.actor, actor.id);
    await reopenStanding(id);
    expect((await detail(id)).assigneeId).toBeNull();
  });

  it("sends a run back: the next attempt gets the note, is judged, and joins the ledger", async () => {
    const first = await run({
      task: "List 5 fruits and save them to fruit.md",
      output: null,
      producer: "ollama/stubborn",
      judge: "ollama/judge",
      rounds: 1,
    });
    expect((await review(member, first, { outcome: "bad", note: "Add figs.", sendBack: true })).status).toBe(
      201,
    );
    const second = await whenFinished(server.services, first.id);
    expect(second).toMatchObject({
      attempt: 2,
      verdict: "passed",
      score: 9,
      outcome: null,
      usage: { calls: 5 },
    });
    expect(second.attempts).toMatchObject([
      { verdict: "failed", review: { sendBack: true } },
      { verdict: "passed", review: null },
    ]);
    expect(second.calls.map(({ attempt, stage }) => `${attempt} ${stage}`)).toEqual([
      "1 produce",
      "1 repair",
      "1 judge",
      "2 produce",
      "2 judge",
    ]);
    expect(ollama.requests.at(-2).messages.at(-2).content).toBe(first.output);

    expect((await review(member, first, { outcome: "good", attempt: 1 })).status).toBe(409);
    await reopenStanding(await itemOf(first));
    expect((await review(member, first, { outcome: "bad", attempt: 1, sendBack: true })).status).toBe(409);
    expect((await getRun(server.services, first.id)).attempts).toMatchObject([{ review: null }, {}]);
  });

  it("sends an output made elsewhere back to its named producer", async () => {
    const given = await run({ producer: "ollama/stubborn" });
    await review(member, given, { outcome: "bad", note: "Add figs.", sendBack: true });
    expect(await whenFinished(server.services, given.id)).toMatchObject({ attempt: 2, output: listOf(5) });
  });

  it("puts a failure back in the queue when the attempt that it was sent back to is cancelled", async () => {
    const given = await run({ producer: "ollama/stubborn" });
    await worker.stop();
    await review(member, given, { outcome: "bad", note: "Add figs.", sendBack: true });
    expect(await counts()).toEqual([]);
    await cancelRun(server.services, member.actor, given.id);
    worker = new Worker(server.services, 8);
    await worker.start();
    expect(await counts()).toEqual([["cancelled", 1]]);
    expect((await review(member, given, { outcome: "bad", sendBack: true })).status).toBe(201);
    expect(await whenFinished(server.services, given.id)).toMatchObject({ attempt: 3, output: listOf(5) });
  });

  it.each([
    [{ outcome: "bad", sendBack: true }, 422, /no producer/],
    [{ outcome: "good", sendBack: true }, 422, /Good work is not sent back/],
    [{ outcome: "fine" }, 422, /"good" or "bad"/],
    [{ outcome: "good", wrong: "criterion:depth" }, 422, /This run has no criterion:depth/],
    [{ outcome: "good", attempt: 2 }, 404, /no attempt 2/],
  ])("refuses %j and decides nothing", async (body, status, message) => {
    const failed = await run();
    expect(await (await review(member, failed, body)).json()).toMatchObject({
      status,
      detail: expect.stringMatching(message),
    });
    expect(await counts()).toEqual([["item-count", 1]]);
  });
});

it("threads comments, quotes the stored text, and tells those mentioned or answered", async () => {
  const id = await itemOf(await run());
  const say = (user, body) => addComment(server.services, user.actor, id, body);
  await markRead(server.services, member.actor, {});
  await say(admin, {
    text: `@${member.actor.name} is this a fruit?\0`,
    place: { draft: null, file: null, range: [3, 9] },
  });
  const [first] = (await detail(id)).comments;
  expect(first.span.quote).toBe("Apples");
  await say(member, { text: "It is.", parentId: first.id });
  expect((await listInbox(server.services, admin.actor)).items[0]).toMatchObject({
    kind: "reply",
    text: "It is.",
    unread: true,
  });
  expect((await listInbox(server.services, member.actor)).items[0]).toMatchObject({
    kind: "mention",
    sender: admin.actor.name,
  });
  expect((await getCounts(server.services, member.actor)).unread).toBe(1);
  await markRead(server.services, member.actor, { itemId: id });
  expect((await getCounts(server.services, member.actor)).unread).toBe(0);
  await expect(
    say(admin, { text: "Where?", place: { draft: 1, file: null, range: [3, 9000] } }),
  ).rejects.toThrow(/not in that draft/);
});

it("counts overturns by verifier and judge, and false claims by model", async () => {
  const judge = "ollama/judge";
  const boast = (count) => ({ output: `Here are 5 fruits:\n\n${listOf(count)}`, producer: "other/x" });
  const decided = [
    [{}, { outcome: "good", wrong: "verifier:item-count" }],
    [{}, { outcome: "bad" }],
    [boast(4), { outcome: "bad" }],
    [boast(5), { outcome: "bad", wrong: "verifier:item-count" }],
    [
      { output: listOf(5, "are dull"), judge },
      { outcome: "good", wrong: "criterion:depth" },
    ],
    [{ output: listOf(5), judge }, { outcome: "good" }],
  ];
  for (const [input, decision] of decided) await review(member, await run(input), decision);
  await run();
  expect(await getInsights(server.services, 1, project)).toMatchObject({
    backlog: { open: 1, entered: 7, decided: 6, medianSeconds: expect.any(Number) },
    verifiers: [
      { verifier: "item-count", reviewed: 3, overturned: 1, missed: 1 },
      { verifier: "claims", reviewed: 1, overturned: 0, missed: 0 },
    ],
    judges: [{ judge, failures: 1, failuresOverturned: 1, passes: 1, passesOverturned: 0 }],
    claims: [{ model: "other/x", kind: "count", measured: 2, untrue: 1 }],
  });
});

// Last, because it prunes the runs of the tests above too.
describe("pruning", () => {
  const prune = (input = {}) => pruneDrafts(server.services.database, admin.actor, { days: 0, ...input });
  const answer = async (method, path, body) =>
    (await server.send(member, method, `/api/${path}`, body)).json();
  const gone = (words) => ({ status: 410, detail: expect.stringMatching(words) });
  const rowsWith = async (word) => {
    const [{ count }] = await server.services.database.prisma.$queryRaw`
      SELECT count(*)::int FROM (
        SELECT convert_to(spec, 'UTF8') FROM run UNION ALL SELECT convert_to(data, 'UTF8') FROM event
        UNION ALL SELECT reply FROM draft UNION ALL SELECT thinking FROM draft UNION ALL SELECT content FROM file
      ) stored(bytes) WHERE position(convert_to(${word}, 'UTF8') IN bytes) > 0`;
    return count;
  };
  beforeEach(() => prune());

  it("removes every copy of old text, and keeps all else that the run says", async () => {
    const output = `<think>quince</think>${listOf(5)}\n\nquince\0`;
    const unjudged = await run({ output, files: { "a.txt": "quince é" }, judge: "ollama/babbler" });
    await review(member, unjudged, { outcome: "good" });
    const sentBack = await run({ producer: "ollama/stubborn", judge: "ollama/judge" });
    await review(member, sentBack, { outcome: "bad", note: "Add figs.", sendBack: true });
    const before = await Promise.all([unjudged, sentBack].map(({ id }) => whenFinished(server.services, id)));
    const open = await run();

    expect(await prune({ days: 1 })).toMatchObject({ runs: 0, bytes: 0, inReview: 0 });
    const planned = await prune({ dryRun: true });
    expect(await rowsWith("quince")).toBeGreaterThanOrEqual(5);
    expect(await prune()).toMatchObject({ runs: 2, bytes: planned.bytes, inReview: planned.inReview });
    expect(await rowsWith("quince")).toBe(0);
    for (const whole of before)
      expect(await getRun(server.services, whole.id)).toEqual({
        ...whole,
        output: null,
        transcript: null,
        prunedAt: expect.any(String),
      });
    expect(await getRun(server.services, open.id)).toEqual(open);
    expect(await detail(await itemOf(unjudged))).toMatchObject({
      prunedAt: expect.any(String),
      canSendBack: false,
    });
    expect((await listAuditLog(server.services, admin.actor)).items[0]).toMatchObject({
      action: "Pruned drafts",
      detail: expect.stringMatching(/^2 runs older than 0 days/),
    });
    expect(await prune()).toMatchObject({ runs: 0, bytes: 0 });
  });

  it("refuses what needs a pruned draft, and allows what does not", async () => {
    const given = await run({ output: listOf(5), files: { "a.txt": "é" }, producer: "ollama/stubborn" });
    const made = await run({ output: null, producer: "ollama/stubborn" });
    await review(member, made, { outcome: "bad" });
    await prune();
    const item = await itemOf(made);
    const place = { draft: null, file: null, range: [0, 4] };
    for (const [method, path, body, words] of [
      ["GET", `v1/runs/${given.id}/file?path=a.txt`, undefined, /2 bytes and the SHA-256 4a99557e/],
      ["POST", `v1/runs/${given.id}/reviews`, { outcome: "bad", sendBack: true }, /nor sent back/],
      ["POST", `v1/runs/${given.id}/resume`, {}, /cannot be resumed/],
      ["POST", `internal/runs/${given.id}/again`, {}, /cannot be verified again/],
      ["POST", `internal/runs/${given.id}/item`, { attempt: 1 }, /no work left to review/],
      [
        "DELETE",
        `internal/items/${item}/decision`,
        { decision: (await detail(item)).review.id },
        /no work left to review/,
      ],
      ["POST", `internal/items/${item}/comments`, { text: "Here", place }, /cannot be read/],
    ])
      expect(await answer(method, path, body), path).toMatchObject(gone(words));
    expect(await counts()).toEqual([]);
    const trial = startTrial(server.services, member.actor, {
      rubric: shippedRubrics.general,
      judge: "ollama/judge",
      project,
    });
    await expect(trial).rejects.toThrow("The drafts of 1 run have been pruned");
    const again = await answer("POST", `internal/runs/${made.id}/again`);
    expect(await whenFinished(server.services, again.id)).toMatchObject({ output: made.output });
  });

  it("does not check a partly pruned batch again, and retries only the runs that are whole", async () => {
    const cases = [1, 2].map((id) => ({ id, task: "List 5 fruits.", output: listOf(5) }));
    const before = await finishBatch({ cases, judge: "ollama/babbler" });
    const { id } = before;
    const [{ runId }] = (await answer("GET", `v1/batches/${id}/results`)).items;
    await review(member, { id: runId }, { outcome: "good" });
    expect(await prune()).toMatchObject({ runs: 1 });
    expect(await settled(id)).toEqual(before);
    expect(await answer("POST", "v1/batches", { source: id })).toMatchObject(
      gone(/drafts of 1 run of "2 cases"/),
    );
    expect(await answer("POST", `v1/batches/${id}/retry`)).toMatchObject({ pruned: 1 });
    expect((await settled(id)).usage.calls).toBe(before.usage.calls * 1.5);
  });

  it("keeps the drafts of a batch that is being copied, until the copy has stood still for a minute", async () => {
    const source = await finishBatch({ cases: [{ task: "List 5 fruits.", output: listOf(5) }] });
    const copy = await finishBatch({ source: source.id });
    const { prisma } = server.services.database;
    const prunedAfter = async (seconds) => {
      const placedAt = new Date(Date.now() - seconds * 1000);
      await prisma.batch.update({ where: { id: copy.id }, data: { size: 2, placedAt } });
      await prune();
      return prisma.run.count({ where: { batchId: source.id, prunedAt: { not: null } } });
    };
    expect([await prunedAfter(0), await prunedAfter(90)]).toEqual([0, 1]);
  });

  const passedRun = () => run({ output: listOf(5), producer: "ollama/stubborn" });
  const sendBack = (given) => review(member, given, { outcome: "bad", note: "Add figs.", sendBack: true });

  it("refuses a send-back that pruning overtakes", async () => {
    const given = await passedRun();
    const { providers } = server.services;
    const { open } = providers;
    vi.spyOn(providers, "open").mockImplementationOnce((...model) => prune().then(() => open(...model)));
    expect(await (await sendBack(given)).json()).toMatchObject(gone(/no work left to review/));
    expect(await getRun(server.services, given.id)).toMatchObject({ attempt: 1, outcome: null });
  });

  it("passes over a run that is sent back after it was listed", async () => {
    const given = await passedRun();
    const { prisma } = server.services.database;
    const overtaken = {
      $queryRaw: (...query) => prisma.$queryRaw(...query),
      $transaction: (work) => sendBack(given).then(() => prisma.$transaction(work)),
    };
    expect(await pruneDrafts({ prisma: overtaken }, null, { days: 0 })).toMatchObject({ runs: 0 });
    expect(await whenFinished(server.services, given.id)).toMatchObject({ attempt: 2, output: listOf(5) });
  });
});
