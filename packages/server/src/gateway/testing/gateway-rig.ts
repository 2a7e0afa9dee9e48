import type { IncomingHttpHeaders } from "node:http";
import type { Prisma } from "@crosscheck/db/database";
import { type Handler, startLocalServer } from "@crosscheck/providers/testing/local-server";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { callWriter } from "../../ledger/call-writer";
import { reconcile } from "../../ledger/reconcile";
import { liveRunsStored } from "../../live/submit-live-run";
import { createApiKey } from "../../team/api-keys";
import { saveProject } from "../../team/projects";
import { eventually, type TestServer, type TestUser, testServer } from "../../testing/test-server";
import { providerReply, type Said } from "./provider-replies";
import { serveGateway } from "./serve-gateway";

export const providerKey = "sk-provider-0123456789abcdef";
export const sealedHeader = "team-secret-4711";

export interface GatewayRig {
  server: TestServer;
  admin: TestUser;
  url: string;
  providerUrl: string;
  /** Each test has a project of its own, and a key that is limited to it. */
  project: string;
  apiKey: string;
  /** What the provider does for its next requests. */
  script: (Said | Handler)[];
  seen: { url: string; headers: IncomingHttpHeaders; body: string }[];
  /** The project's calls, once all have ended and their runs are stored. */
  calls(): Promise<Prisma.CallGetPayload<object>[]>;
  run(id: string | null): Promise<unknown>;
}

/** For the tests of one file: a gateway whose three endpoints lead to one scripted provider. */
export function gatewayRig(): GatewayRig {
  const rig = {} as GatewayRig;
  const closers: (() => Promise<void>)[] = [];
  beforeAll(async () => {
    const provider = await startLocalServer((request, bytes, response) => {
      const { url = "", headers } = request;
      rig.seen.push({ url, headers, body: bytes.toString() });
      const next = rig.script.shift() ?? "Hello";
      if (typeof next === "function") return next(request, bytes, response);
      const path = url.split("?")[0] ?? "";
      const { type, frames } = providerReply(
        path,
        JSON.parse(bytes.toString() || "{}"),
        next,
        `id-${rig.seen.length}`,
      );
      response.writeHead(200, { "content-type": type });
      for (const frame of frames) response.write(frame);
      return response.end();
    });
    rig.providerUrl = provider.url;
    rig.server = await testServer(provider.url.replace("//", "//ana:ollama-password@"), {
      OPENAI_BASE_URL: `${provider.url}/v1`,
      OPENAI_API_KEY: providerKey,
      CROSSCHECK_OPENAI_HEADERS: `X-Team: ${sealedHeader}`,
      ANTHROPIC_BASE_URL: provider.url,
      ANTHROPIC_API_KEY: providerKey,
    });
    rig.admin = await rig.server.addUser("admin");
    const served = await serveGateway(rig.server.services);
    rig.url = served.url;
    closers.push(served.close, rig.server.services.close, provider.close);
  });
  beforeEach(async ({ task }) => {
    const { services } = rig.server;
    const { id: project } = await saveProject(services, rig.admin.actor, null, { name: task.id });
    Object.assign(
      rig,
      { project, script: [], seen: [] },
      await createApiKey(services, rig.admin.actor, { name: "app", project }),
    );
  });
  afterEach(() => expect(rig.server.errors.splice(0)).toEqual([]));
  afterAll(async () => {
    const { wrongRows } = await reconcile(rig.server.services.database.prisma);
    for (const close of closers) await close();
    expect(Object.values(wrongRows).filter(Boolean)).toEqual([]);
  });
  rig.calls = async () => {
    const { services } = rig.server;
    const { call } = services.database.prisma;
    await callWriter(services).settled();
    await eventually(
      async () => (await call.count({ where: { projectId: rig.project, status: "pending" } })) === 0,
    );
    await liveRunsStored(services);
    return call.findMany({ where: { projectId: rig.project }, orderBy: { id: "asc" } });
  };
  rig.run = async (id) => {
    await liveRunsStored(rig.server.services);
    return (await rig.server.send(rig.admin, "GET", `/api/v1/runs/${id}`)).json();
  };
  return rig;
}
