import { createHmac } from "node:crypto";
import { listOf } from "@crosscheck/core/testing/scripted-model";
import { startLocalServer } from "@crosscheck/providers/testing/local-server";
import { expect, it, onTestFinished } from "vitest";
import { createVault } from "../platform/vault";
import { listAuditLog } from "../team/audit-log";
import { finishRun } from "../testing/finish-run";
import { eventually, testServer } from "../testing/test-server";
import { Worker } from "../worker/worker";
import { testWebhook } from "./deliver";
import { setWebhook, webhookStatus } from "./webhook";

it("posts a signed message for a failure and none for a pass, and tries again until it arrives", async () => {
  const received = [];
  const statuses = [302, 500, 200];
  const receiver = await startLocalServer(({ headers, url }, body, response) => {
    received.push({ headers, url, body: body.toString() });
    response.writeHead(statuses.shift(), { location: "/elsewhere" }).end();
  });
  const { services, addUser, errors } = await testServer(receiver.url);
  const worker = new Worker(services, 2);
  await worker.start();
  onTestFinished(() => worker.stop().then(services.close).then(receiver.close));
  const { actor } = await addUser("admin");

  await expect(setWebhook(services, actor, { url: "ftp://127.0.0.1/hook" })).rejects.toThrow(
    /must start with https/,
  );
  const { secret } = await setWebhook(services, actor, { url: `${receiver.url}/hush` });
  expect(await testWebhook(services, actor)).toEqual({ problem: "The receiver answered 302." });

  await finishRun(services, actor, { task: "List 5 fruits.", output: listOf(5) });
  const failed = await finishRun(services, actor, {
    task: "List 5 fruits <!channel> & more.",
    output: listOf(4),
  });
  await eventually(() => webhookStatus(services, actor).then((status) => status.last.problem === null));

  const [, first, second] = received;
  expect(received.map(({ url }) => url)).toEqual(["/hush", "/hush", "/hush"]);
  expect(second.headers["webhook-id"]).toBe(first.headers["webhook-id"]);
  const signed = `${second.headers["webhook-id"]}.${second.headers["webhook-timestamp"]}.${second.body}`;
  expect(second.headers["webhook-signature"]).toBe(
    `v1,${createHmac("sha256", Buffer.from(secret.slice(6), "base64"))
      .update(signed)
      .digest("base64")}`,
  );
  expect(JSON.parse(second.body)).toMatchObject({
    text: `<http://127.0.0.1:3000/runs/${failed.id}?attempt=1|Run failed> (not judged): Asked for 5 items, gave 4\nTask: List 5 fruits &lt;!channel&gt; &amp; more.`,
    run: { id: failed.id, cause: "item-count" },
  });
  expect(
    JSON.stringify([
      await webhookStatus(services, actor),
      await listAuditLog(services, actor),
      await services.database.prisma.setting.findMany(),
    ]),
  ).not.toMatch(/hush|whsec/);

  const elsewhere = { ...services, vault: createVault({ secret: "t".repeat(32), dataDir: "absent" }) };
  expect((await testWebhook(elsewhere, actor)).problem).toMatch(/cannot be decrypted/);
  expect(received).toHaveLength(3);
  expect(errors).toEqual([]);
});
