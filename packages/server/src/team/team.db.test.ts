import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { createApi } from "../api/api";
import { createAuth } from "../platform/auth";
import { readEnvironment } from "../platform/environment";
import { createRun } from "../runs/create-run";
import { overlap } from "../testing/overlap";
import { type TestServer, type TestUser, testServer } from "../testing/test-server";
import { invite, listInvitations, resetPassword, revokeInvitation } from "./access-links";
import { listAuditLog } from "./audit-log";
import { join } from "./join";
import { changeRole, listMembers, removeMember } from "./members";
import { saveProject } from "./projects";
import { recover } from "./recover";

let server: TestServer;
let admin: TestUser;

beforeAll(async () => {
  server = await testServer("127.0.0.1");
  admin = await server.addUser("admin");
});
afterEach(() => expect(server.errors.splice(0)).toEqual([]));
afterAll(() => server.services.close());

const password = "another long password";
const use = ({ path }, email) =>
  server.send(null, "POST", "/api/internal/join", {
    token: path.split("token=")[1],
    email,
    password,
    role: "admin",
  });
const signIn = (email, secret) =>
  server.send(null, "POST", "/api/internal/sign-in", { email, password: secret });
const sessionOf = (response) => ({ cookie: response.headers.getSetCookie()[0].split(";")[0] });
const read = async (user, headers) =>
  (await server.send(user, "GET", "/api/v1/runs", undefined, headers)).status;
const roleOf = async (email) =>
  (await listMembers(server.services)).find((member) => member.email === email)?.role;

it("lets one person join by a link, in its role and no other", async () => {
  const link = await invite(server.services, admin.actor, { role: "viewer" });
  expect((await use(link, admin.actor.email)).status).toBe(409);
  const answers = await Promise.all([use(link, "one@example.com"), use(link, "two@example.com")]);
  expect(answers.map(({ status }) => status).sort()).toEqual([204, 403]);
  expect([await roleOf("one@example.com"), await roleOf("two@example.com")].sort()).toEqual([
    "viewer",
    undefined,
  ]);
});

it("refuses a link that has expired, or whose maker is an admin no more", async () => {
  const other = await server.addUser("admin");
  const [expired, orphaned] = [
    await invite(server.services, admin.actor, { role: "member" }),
    await invite(server.services, other.actor, { role: "admin" }),
  ];
  await server.services.database.prisma.accessLink.updateMany({
    where: { createdById: admin.actor.id },
    data: { expiresAt: new Date(0) },
  });
  await changeRole(server.services, admin.actor, other.actor.id, { role: "member" });
  await expect(invite(server.services, other.actor, { role: "admin" })).rejects.toThrow(/As a member/);
  for (const link of [expired, orphaned]) expect((await use(link, "late@example.com")).status).toBe(403);
});

it("lets one email join once, and keeps one password link, when two come at once", async () => {
  const twice = (make) => Promise.all([make(), make()]);
  const invitations = await twice(() => invite(server.services, admin.actor, { role: "viewer" }));
  const joined = await Promise.all(invitations.map((link) => use(link, "same@example.com")));
  expect(joined.map(({ status }) => status).sort()).toEqual([204, 409]);
  const { id } = (await listMembers(server.services)).find(({ email }) => email === "same@example.com");
  await twice(() => resetPassword(server.services, admin.actor, id));
  expect(await server.services.database.prisma.accessLink.count({ where: { userId: id } })).toBe(1);
});

describe.runIf(process.env.TEST_DATABASE_URL)("while another change is being made", () => {
  it("gives no link to an admin who is being demoted", async () => {
    const { actor } = await server.addUser("admin");
    const setRole = (role) => (services) => changeRole(services, admin.actor, actor.id, { role });
    for (const makeLink of [
      () => invite(server.services, actor, { role: "admin" }),
      () => resetPassword(server.services, actor, admin.actor.id),
    ]) {
      await setRole("admin")(server.services);
      await expect(overlap(server.services, setRole("member"), makeLink)).rejects.toThrow(/As a member/);
    }
  });

  it("does not say that it withdrew an invitation that is being used", async () => {
    const { path } = await invite(server.services, admin.actor, { role: "viewer" });
    const [{ id }] = await listInvitations(server.services, admin.actor);
    const account = { token: path.split("token=")[1], email: "quick@example.com", password };
    const withdrawing = overlap(
      server.services,
      (services) => join(services, account),
      () => revokeInvitation(server.services, admin.actor, id),
    );
    await expect(withdrawing).rejects.toThrow(/may have been used/);
  });

  it("recovers no account that is being removed", async () => {
    const { actor } = await server.addUser("member");
    const recovering = overlap(
      server.services,
      (services) => removeMember(services, admin.actor, actor.id),
      () => recover(server.services.database, { email: actor.email }),
    );
    await expect(recovering).rejects.toThrow(/Nobody on the team/);
  });
});

it("refuses the old password when a new one is set while it is being checked", async () => {
  const { actor, password: old } = await server.addUser("member");
  const { auth, database } = server.services;
  const { handle } = auth;
  vi.spyOn(auth, "handle").mockImplementationOnce((request) =>
    handle(request).finally(() => recover(database, { email: actor.email, password })),
  );
  expect((await signIn(actor.email, old)).status).toBe(401);
});

it("gives a key its owner's present role", async () => {
  const user = await server.addUser("member");
  const start = async () =>
    (await server.send(user, "POST", "/api/v1/runs", { task: "Greet.", output: "Hi." })).status;
  expect(await start()).toBe(202);
  await changeRole(server.services, admin.actor, user.actor.id, { role: "viewer" });
  expect(await start()).toBe(403);
});

it("ends a removed person's sessions, keys and streams, and lets them be invited back", async () => {
  const user = await server.addUser("member");
  const session = sessionOf(await signIn(user.actor.email, user.password));
  const stream = (await server.send(user, "GET", "/api/internal/review/updates")).body.getReader();
  await stream.read().then(() => stream.read());
  await removeMember(server.services, admin.actor, user.actor.id);
  expect((await stream.read()).done).toBe(true);
  expect([
    await read(user),
    await read(null, session),
    (await signIn(user.actor.email, user.password)).status,
  ]).toEqual([401, 401, 401]);

  await use(await invite(server.services, admin.actor, { role: "viewer" }), user.actor.email);
  expect([await roleOf(user.actor.email), await read(user)]).toEqual(["viewer", 401]);
  expect(
    await server.services.database.prisma.user.findUnique({ where: { id: user.actor.id } }),
  ).toMatchObject({
    name: user.actor.name,
    removedAt: expect.any(Date),
  });
});

it("resets a password by link, which ends the old one and its sessions", async () => {
  const user = await server.addUser("member");
  const session = sessionOf(await signIn(user.actor.email, user.password));
  const link = await resetPassword(server.services, admin.actor, user.actor.id);
  expect(await read(null, sessionOf(await use(link, admin.actor.email)))).toBe(200);
  expect([
    await read(null, session),
    (await signIn(user.actor.email, user.password)).status,
    (await use(link)).status,
  ]).toEqual([401, 401, 403]);
  expect((await signIn(admin.actor.email, admin.password)).status).toBe(204);
});

it("lets a locked-out admin recover from the command line", async () => {
  const { email } = admin.actor;
  for (let tries = 0; tries < 10; tries++) await signIn(email, "forgotten");
  expect((await signIn(email, admin.password)).status).toBe(429);
  await expect(recover(server.services.database, { email: "who@example.com" })).rejects.toThrow(
    `The admins are: ${email}.`,
  );
  expect((await use(await recover(server.services.database, { email }))).status).toBe(204);
  await recover(server.services.database, { email, password: admin.password });
  expect((await signIn(email, admin.password)).status).toBe(204);
});

it("puts runs in the default project or the named one", async () => {
  const start = (project) =>
    createRun(server.services, admin.actor, { task: "Greet.", output: "Hi.", project });
  const { id } = await saveProject(server.services, admin.actor, null, { name: "Docs" });
  expect([(await start()).project.name, (await start("docs")).project.id]).toEqual(["Default", id]);
  await expect(start("Dogs")).rejects.toThrow('There is no project "Dogs". Use one of: Default, Docs.');
  await expect(saveProject(server.services, admin.actor, null, { name: "DOCS" })).rejects.toThrow(/already/);
  await saveProject(server.services, admin.actor, id, { name: "Manual" });
  expect((await listAuditLog(server.services, admin.actor)).items[0]).toMatchObject({
    actor: expect.stringContaining(admin.actor.email),
    action: "Renamed a project",
    detail: "Docs to Manual",
  });
});

it.each([
  [
    "behind an HTTPS proxy that rewrites Host",
    { CROSSCHECK_PUBLIC_URL: "https://team.example.com" },
    "https://team.example.com",
    "127.0.0.1:3000",
    true,
  ],
  [
    "on a network, by the machine's name",
    { HOST: "0.0.0.0" },
    "http://box.example.com:3000",
    "box.example.com:3000",
    false,
  ],
])("signs in and takes changes %s", async (_, variables, origin, host, secure) => {
  const environment = readEnvironment(variables);
  const api = createApi({
    ...server.services,
    environment,
    auth: await createAuth(server.services.database, environment),
  });
  const post = (path, body, headers) =>
    api(
      new Request(`http://${host}/api/internal/${path}`, {
        method: "POST",
        body: JSON.stringify(body),
        headers: { host, origin, ...headers },
      }),
      "127.0.0.1",
    );
  const signedIn = await post("sign-in", { email: admin.actor.email, password: admin.password });
  expect(/; Secure/.test(signedIn.headers.get("set-cookie"))).toBe(secure);
  expect((await post("plan", { task: "Greet." }, sessionOf(signedIn))).status).toBe(200);
  await post("sign-out", {}, sessionOf(signedIn));
  expect((await post("plan", { task: "Greet." }, sessionOf(signedIn))).status).toBe(401);
});

it("keeps an admin, even when two demote each other at once", async () => {
  const other = await server.addUser("admin");
  const results = await Promise.allSettled([
    changeRole(server.services, admin.actor, other.actor.id, { role: "member" }),
    removeMember(server.services, other.actor, admin.actor.id),
  ]);
  expect(results.map(({ reason }) => reason?.status).sort()).toEqual([409, undefined]);
  expect((await listMembers(server.services)).filter(({ role }) => role === "admin")).toHaveLength(1);
});
