import { reconcile } from "@crosscheck/server/ledger/reconcile";
import { eventually } from "@crosscheck/server/testing/test-server";
import { chat, hexId, otlpJson } from "@crosscheck/server/traces/testing/otlp-json";
import { expect, onTestFinished } from "vitest";
import { type Mode, openSite } from "../bench/rig/site";
import { seeded } from "./seeded";
import { startWitness } from "./witness";

/** Kills the server under a gateway's traffic and traces, and at last stops it. Each request's tag ties it to its row. */
export async function killGateway(mode: Mode, kills: number): Promise<void> {
  const witness = await startWitness();
  onTestFinished(witness.close);
  const site = await openSite({ mode, ollamaUrl: witness.url });
  onTestFinished(site.close);
  const random = seeded(3);
  let shops = 0;

  async function ask(): Promise<boolean> {
    const shop = ++shops;
    const body = { model: "producer", messages: [{ role: "user", content: `Greet shop S${shop}.` }] };
    const headers = { "x-crosscheck-tags": `shop=${shop}` };
    return site
      .send("/gateway/ollama/api/chat", body, { headers })
      .then(async (response) => (await response.text()).includes('"done":true'))
      .catch(() => false);
  }

  const accepted: string[] = [];
  let traces = 0;

  async function exportSpans(): Promise<boolean> {
    const spans = [1, 2].map(() => ({ trace: ++traces, id: 1, attributes: chat(1, 1) }));
    const response = await fetch(`${site.url}/api/v1/otel/v1/traces`, {
      method: "POST",
      headers: { authorization: `Bearer ${site.apiKey}`, "content-type": "application/json" },
      body: JSON.stringify(otlpJson(spans)),
    });
    if (response.ok) accepted.push(...spans.map(({ trace }) => hexId(trace, 32)));
    return (await response.text()) === "{}";
  }

  for (let kill = 0; kill < kills; kill++) {
    const server = await site.start("serve");
    const clients = Array.from({ length: 20 }, async () => {
      while (await ask());
    });
    const exporters = Array.from({ length: 4 }, async () => {
      while (await exportSpans().catch(() => false));
    });
    const spansBefore = accepted.length;
    const enough = witness.seen.length + 30 + random() * 100;
    await eventually(() => witness.seen.length >= enough && accepted.length > spansBefore);
    await server.stop("SIGKILL");
    await Promise.all([...clients, ...exporters]);
  }

  const server = await site.start("serve");
  let release = (): void => {};
  witness.held = new Promise((resolve) => {
    release = resolve;
  });
  const last = ask();
  await eventually(() => witness.seen.some(({ shop }) => shop === shops));
  const stopped = server.stop("SIGTERM");
  await eventually(() =>
    site.send("/gateway/ollama/api/tags").then(
      () => false,
      () => true,
    ),
  );
  release();
  expect([await last, await stopped]).toMatchObject([true, { code: 0, stderr: "" }]);

  await site.withDatabase(async ({ pool, prisma }) => {
    const { rows } = await pool.query(
      `SELECT (tags->>'shop')::int AS shop, status, "runId" FROM call WHERE source = 'provider' ORDER BY 1`,
    );
    const rowsOf = (shop: number): number => rows.filter((row) => row.shop === shop).length;
    expect(witness.seen.filter(({ shop }) => rowsOf(shop) !== 1)).toEqual([]);
    expect(rows.at(-1)).toEqual({ shop: shops, status: "completed", runId: expect.any(String) });
    const spans = await prisma.call.findMany({ where: { source: "client" }, select: { externalId: true } });
    const stored = new Set(spans.map(({ externalId }) => externalId?.slice(5, 37)));
    expect(accepted.filter((trace) => !stored.has(trace))).toEqual([]);
    expect(Object.values((await reconcile(prisma)).wrongRows).filter(Boolean)).toEqual([]);
  });
}
