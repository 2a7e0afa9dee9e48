import { readSuite } from "@crosscheck/core/input/read-suite";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { afterAll, beforeAll, expect, it } from "vitest";
import { type TestServer, type TestUser, testServer } from "../testing/test-server";
import { findSuite } from "./find-suite";
import { getCase, listCases } from "./list-cases";
import { listVersions, versionChanges } from "./list-versions";
import { archiveSuite } from "./manage-suite";
import { recordSuite } from "./save-suite";

let server: TestServer;
let ollama: Awaited<ReturnType<typeof startScriptedOllama>>;
let member: TestUser;
let suites = 0;

beforeAll(async () => {
  ollama = await startScriptedOllama({ models: {} });
  server = await testServer(ollama.url);
  member = await server.addUser("member");
});
afterAll(async () => {
  await server.services.close();
  await ollama.close();
  expect(server.errors).toEqual([]);
});

async function call(method, path, body?) {
  const response = await server.send(member, method, `/api/${path}`, body);
  return { status: response.status, ...(response.status === 204 ? {} : await response.json()) };
}

const task = (id) => ({ id, task: `List 3 uses of ${id}.` });
const save = (fields = {}, query = "") =>
  call("POST", `v1/suites${query}`, {
    name: `Suite ${++suites}`,
    cases: ["a", "b", "c"].map(task),
    ...fields,
  });
const content = async (id, version = "") =>
  (await call("GET", `v1/suites/${id}${version && `?version=${version}`}`)).suite;
const ids = async (id) => (await content(id)).cases.map((entry) => entry.id).join(" ");
const edit = (id, base, replaces, entry) =>
  call("PUT", `internal/suites/${id}/case`, { base, replaces, case: entry });
const settle = (id, base, changes) => call("PUT", `internal/suites/${id}/settings`, { base, changes });
const summaries = async (id) =>
  (await listVersions(server.services, await findSuite(server.services, id))).items.map(
    ({ summary }) => summary,
  );

it("makes a version for each change of content, and keeps the earlier ones", async () => {
  const { id, name, version } = await save();
  expect(version).toBe(1);
  expect(await save({ name: name.toUpperCase(), system: null, checks: [] })).toMatchObject({
    id,
    version: 1,
  });
  const cases = [task("new"), task("a"), { id: "c", task: "Other." }];
  expect(await save({ name, system: "Be brief.", cases })).toMatchObject({ id, version: 2, caseCount: 3 });
  expect(await content(encodeURIComponent(name))).toEqual({ name, system: "Be brief.", cases });
  expect(await content(id, "1")).toEqual({ name, cases: ["a", "b", "c"].map(task) });
  expect(await summaries(id)).toEqual([
    'Changed the system prompt, added "new", edited "c", removed "b"',
    "Created with 3 cases",
  ]);
  expect((await versionChanges(server.services, await findSuite(server.services, id))).items).toEqual([
    { title: "The system prompt", before: "", after: "Be brief." },
    { title: "Case new", before: "", after: "id: new\ntask: List 3 uses of new.\n" },
    expect.objectContaining({ title: expect.stringMatching(/^Case [bc]$/) }),
    expect.objectContaining({ title: expect.stringMatching(/^Case [bc]$/) }),
  ]);
  expect(await call("GET", `v1/suites/${id}?version=3`)).toMatchObject({
    status: 404,
    detail: expect.stringContaining("Its latest is 2"),
  });
  expect(await save({ name }, "?baseVersion=1")).toMatchObject({ status: 409 });
  expect(await call("POST", `internal/suites/${id}/restore`, { base: 2, version: 1 })).toMatchObject({
    version: 3,
  });
  expect(await content(id)).toEqual(await content(id, "1"));
});

it("stores only the cases that a version changes", async () => {
  const many = Array.from({ length: 200 }, (_, index) => task(`c${index}`));
  const { id, name } = await save({ cases: many });
  const moved = [many[199], task("inserted"), ...many.slice(0, 199)];
  await save({ name, cases: moved });
  await edit(id, 2, "c7", { task: "Edited." });
  expect(await server.services.database.prisma.suiteCase.count({ where: { suiteId: id } })).toBe(203);
  expect((await content(id, "2")).cases).toEqual(moved);
  expect((await content(id)).cases[9]).toEqual({ id: "c7", task: "Edited." });
});

it("gives back any text exactly, as JSON and as a file that imports again", async () => {
  const odd = "nul \0 half \ud83d '; DROP TABLE suite; \\u0000 \r\n  end ";
  const suite = {
    name: 'Odd "name" / 50% ☃',
    description: odd,
    template: "Say {{thing}}",
    rubric: "general",
    cases: [
      { id: '{a,"b"}\\', task: odd, context: [{ name: odd, content: odd }] },
      { id: "007", variables: { thing: odd } },
    ],
  };
  const { id } = await save(suite);
  expect(await content(id)).toEqual(suite);
  const file = await server.send(member, "GET", `/api/v1/suites/${id}/export`);
  expect(file.headers.get("content-disposition")).toContain('filename="odd-name-50.yaml"');
  const imported = await readSuite(new Uint8Array(await file.arrayBuffer()), "other.yaml", builtInVerifiers);
  expect(imported).toEqual(suite);
  expect(await save(imported)).toMatchObject({ id, version: 1 });
  expect(await edit(id, 1, suite.cases[0].id, { task: "Plain." })).toMatchObject({
    version: 2,
    caseCount: 2,
  });
});

it("refuses a new case without a task, and names no id that was made for it", async () => {
  const { id } = await save();
  expect(await edit(id, 1, null, {})).toMatchObject({ status: 422, detail: "The task is missing." });
});

it("keeps every one of many edits made at once", async () => {
  const { id } = await save();
  const results = await Promise.all([
    edit(id, 1, "a", { task: "First." }),
    edit(id, 1, "b", { task: "Second." }),
    edit(id, 1, null, { id: "d", task: "Third." }),
    settle(id, 1, { system: "Be brief." }),
    settle(id, 1, { description: "Ours." }),
    call("DELETE", `internal/suites/${id}/cases`, { base: 1, ids: ["c"] }),
  ]);
  expect(results.map(({ version }) => version).sort()).toEqual([2, 3, 4, 5, 6, 7]);
  expect(await content(id)).toMatchObject({
    system: "Be brief.",
    description: "Ours.",
    cases: [{ task: "First." }, { task: "Second." }, { task: "Third." }],
  });
});

it("tells the second of two who change the same thing, and lets them overwrite it knowingly", async () => {
  const { id } = await save();
  const both = await Promise.all(["Mine.", "Yours."].map((text) => edit(id, 1, "a", { task: text })));
  expect(both.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(both.find(({ status }) => status === 409).detail).toBe(
    'Somebody has changed the case "a" since you opened version 1.',
  );
  expect(await call("DELETE", `internal/suites/${id}/cases`, { base: 1, ids: ["a"] })).toMatchObject({
    status: 409,
  });
  await settle(id, 2, { system: "One." });
  expect(await settle(id, 2, { system: "Two." })).toMatchObject({ status: 409 });
  await settle(id, null, { system: "Two." });
  await edit(id, null, "a", { task: "Last." });
  expect(await content(id)).toMatchObject({ system: "Two.", cases: [{ id: "a", task: "Last." }, {}, {}] });
});

it("makes one suite of two first saves under one name", async () => {
  const both = await Promise.all([save({ name: "Race" }), save({ name: "race", system: "Other." })]);
  expect(both[0].id).toBe(both[1].id);
  expect(both.map(({ version }) => version).sort()).toEqual([1, 2]);
  expect(await call("POST", "internal/suites", { name: "RACE", cases: [] })).toMatchObject({ status: 409 });
});

it("records content that it has seen as the version that it was", async () => {
  const record = (system) =>
    recordSuite(server.services, member.actor, { name: "From CI", system, cases: [task("a")] });
  const versions = [];
  for (const system of ["main", "branch", "main", "branch", "third"])
    versions.push((await record(system)).version);
  expect(versions).toEqual([1, 2, 1, 2, 3]);
  const unrelated = recordSuite(server.services, member.actor, { name: "from ci", cases: [task("z")] });
  await expect(unrelated).rejects.toMatchObject({ status: 409 });
  expect(await ids("From CI")).toBe("a");
});

it.each([
  [{ cases: [task("a"), task("a")] }, /Case 2: The id "a" is taken/],
  [{ template: "Say {{thing}}", cases: [{ id: "x" }] }, /Case "x": The template uses \{\{thing\}\}/],
  [
    { cases: [{ ...task("a"), checks: [{ verifier: "lenght" }] }] },
    /Case "a": There is no verifier "lenght"/,
  ],
  [{ cases: [], checks: [{ verifier: "regex", options: { pattern: "(" } }] }, /The regex check is invalid/],
  [{ rubric: "missing" }, /There is no rubric "missing"/],
  [{ sytem: "x" }, /Unrecognized key: "sytem"/],
])("saves nothing of a suite that could not run: %#", async (fields, message) => {
  expect(await save({ name: "Faulty", ...fields })).toMatchObject({
    status: 422,
    detail: expect.stringMatching(message),
  });
  expect(await call("GET", "v1/suites/Faulty")).toMatchObject({ status: 404 });
});

it("refuses an edit that would leave a case unable to run, or two with one id", async () => {
  const { id } = await save({
    template: "Say {{thing}}",
    cases: [task("a"), { id: "t", variables: { thing: "hello" } }],
  });
  expect((await settle(id, 1, { template: "Say {{other}}" })).detail).toMatch(/Case "t": .*It has: thing/);
  expect((await settle(id, 1, { template: null })).detail).toMatch(/Case "t": The task is missing/);
  expect((await edit(id, 1, "a", task("t"))).detail).toMatch(/Another case has the id "t"/);
  expect(await summaries(id)).toHaveLength(1);
  expect(await getCase(server.services, await findSuite(server.services, id))).toMatchObject({ id: "t" });
});

it("imports beside the cases there are or in their place, all or nothing", async () => {
  const { id, name } = await save({ system: "Kept." });
  const bring = (base, replace, cases) =>
    call("POST", `internal/suites/${id}/import`, { base, replace, suite: { name, cases } });
  expect(await bring(1, false, [task("d"), { id: "e" }])).toMatchObject({ status: 422 });
  await bring(1, false, [task("d"), { id: "a", task: "Updated." }, task("b")]);
  expect([await ids(id), (await summaries(id))[0]]).toEqual(["a b c d", 'Added "d", edited "a"']);
  expect(await bring(1, true, [task("z")])).toMatchObject({ status: 409 });
  await bring(2, true, [task("z")]);
  expect(await content(id)).toEqual({ name, system: "Kept.", cases: [task("z")] });
});

it("keeps the fields of a case that an imported file lacks, and clears those that it leaves empty", async () => {
  const kept = { id: "001", system: "Be brief.", checks: [{ verifier: "json" }] };
  const { id, name } = await save({
    cases: [{ ...kept, task: "Old.", context: "Menu", variables: { a: 1, b: 2 } }],
  });
  const body = {
    base: 1,
    replace: false,
    fields: ["task", "context", "variables"],
    suite: { name, cases: [{ id: "001", task: "New.", variables: { b: 3 } }] },
  };
  const preview = async (more) => {
    const path = `/api/internal/suites/${id}/import`;
    const { cases } = await (
      await server.send(member, "POST", path, { ...body, preview: true, ...more })
    ).json();
    return cases.map((each) => `${each.id} ${each.change}`);
  };
  expect(await preview({})).toEqual(["001 loses context; changes task, {{b}}"]);
  expect(await preview({ replace: true, suite: { name, cases: [task("z")] } })).toEqual([
    "001 is removed",
    "z is new",
  ]);
  await call("POST", `internal/suites/${id}/import`, body);
  expect((await content(id)).cases).toEqual([{ ...kept, task: "New.", variables: { a: 1, b: 3 } }]);
});

it("counts the cases that bring an output", async () => {
  const { id } = await save({
    cases: [
      { ...task("a"), output: "\0" },
      { ...task("b"), output: "" },
      { ...task("c"), variables: { output: "x" } },
    ],
  });
  const answer = await server.send(member, "GET", `/api/internal/suite?name=${id}&version=1`);
  expect(await answer.json()).toMatchObject({ caseCount: 3, withOutput: 2 });
});

it("saves a run as a case once, with the checks that were edited", async () => {
  const { id } = await save();
  const checks = [
    { verifier: "length", options: { unit: "words", max: 9 } },
    { verifier: "placeholder", enabled: false },
  ];
  const run = await call("POST", "v1/runs", {
    id: "a",
    task: "List 2 teas.",
    system: "Be brief.",
    context: "Menu",
    output: "- A",
    checks,
  });
  const keep = (body) => call("POST", `internal/runs/${run.id}/case`, body);
  const first = await keep({ suite: id });
  expect(first).toMatchObject({ added: true, caseId: expect.stringMatching(/^list-2-teas-/) });
  expect(await keep({ suite: id })).toMatchObject({
    added: false,
    caseId: first.caseId,
    suite: { version: 2 },
  });
  expect((await content(id)).cases[3]).toEqual({
    id: first.caseId,
    task: "List 2 teas.",
    system: "Be brief.",
    context: [{ name: "Document 1", content: "Menu" }],
    checks: [checks[1], { verifier: "length", options: expect.objectContaining({ max: 9 }) }],
  });
  expect(await keep({ newSuite: "Regressions" })).toMatchObject({ caseId: "a", suite: { caseCount: 1 } });
});

it("pages and searches cases and suites", async () => {
  const cases = Array.from({ length: 60 }, (_, index) => ({
    id: `c${index}`,
    variables: { share: `${index}%` },
  }));
  const { id } = await save({ name: "Paged 1", template: "Explain {{share}}.", cases });
  const head = await findSuite(server.services, id);
  const first = await listCases(server.services, head, {});
  const second = await listCases(server.services, head, { cursor: first.nextCursor });
  expect([...first.items, ...second.items].map((entry) => entry.id)).toEqual(cases.map((entry) => entry.id));
  expect(second.nextCursor).toBeNull();
  expect((await listCases(server.services, head, { q: "59%" })).items).toMatchObject([
    { title: "Explain 59%." },
  ]);
  expect((await listCases(server.services, head, { q: "c_" })).items).toEqual([]);

  await save({ name: "Paged 2" });
  const page = await call("GET", "v1/suites?q=PAGED&limit=1");
  expect(page.items).toMatchObject([{ name: "Paged 1", caseCount: 60 }]);
  expect(await call("GET", `v1/suites?q=paged&limit=1&cursor=${page.nextCursor}`)).toMatchObject({
    items: [{ name: "Paged 2" }],
    nextCursor: null,
  });
});

it("renames and archives, and changes nothing that is archived", async () => {
  const [{ id }, other] = [await save(), await save()];
  expect(await call("PUT", `internal/suites/${id}/name`, { name: other.name })).toMatchObject({
    status: 422,
  });
  await call("PUT", `internal/suites/${id}/name`, { name: "Shelved" });
  await call("PUT", `internal/suites/${id}/archived`, { archived: true });
  expect((await call("GET", "v1/suites?q=shelved")).items).toEqual([]);
  expect((await call("GET", "v1/suites?archived=true")).items).toMatchObject([
    { id, name: "Shelved", version: 1 },
  ]);
  expect(await edit(id, 1, "a", { task: "New." })).toMatchObject({
    status: 409,
    detail: expect.stringContaining("archived"),
  });
  await call("PUT", `internal/suites/${id}/archived`, { archived: false });
  expect(await edit(id, 1, "a", { task: "New." })).toMatchObject({ version: 2 });
});

it("logs one archiving of two at once", async () => {
  const { id, name } = await save();
  await Promise.all([1, 2].map(() => archiveSuite(server.services, member.actor, id, { archived: true })));
  const where = { action: "Archived a suite", detail: name };
  expect(await server.services.database.prisma.auditEntry.count({ where })).toBe(1);
});

it("lists a suite under the project that it is moved to, where its batches then go", async () => {
  const admin = await server.addUser("admin");
  const ask = async (method, path, body) => (await server.send(admin, method, `/api/${path}`, body)).json();
  await ask("POST", "internal/projects", { name: "Shop" });
  const { id } = await ask("POST", "v1/suites", {
    name: "Moved",
    cases: [{ ...task("tea"), output: "Tea" }],
  });
  const listedIn = async (project) => (await ask("GET", `v1/suites?q=Moved&project=${project}`)).items.length;
  for (const [project, other] of [
    ["Shop", "Default"],
    ["Default", "Shop"],
  ]) {
    await server.send(member, "PUT", `/api/internal/suites/${id}/project`, { project });
    expect([await listedIn(project), await listedIn(other)]).toEqual([1, 0]);
    expect((await ask("POST", "v1/batches", { suite: id })).project.name).toBe(project);
  }
});
