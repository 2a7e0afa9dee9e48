import {
  type ScriptedOllama,
  type ScriptedOllamaModel,
  startScriptedOllama,
} from "@crosscheck/providers/testing/scripted-ollama";
import type { Batch } from "../batches/get-batch";
import { getBatch } from "../batches/get-batch";
import { Worker } from "../worker/worker";
import { eventually, type TestServer, type TestUser, testServer } from "./test-server";

export interface StaffedServer extends TestServer {
  ollama: ScriptedOllama;
  admin: TestUser;
  /** Asks under `/api/v1` as the admin. The answer's status is its `code`. */
  call(method: string, path: string, body?: unknown): Promise<{ code: number } & Record<string, unknown>>;
  batchEnded(batch: { id: string }): Promise<Batch>;
  startWorker(concurrency?: number): Promise<Worker>;
  stopWorkers(): Promise<void>;
  close(): Promise<void>;
}

/** A test server with scripted models, an admin, and workers on request. */
export async function staffedServer(models: Record<string, ScriptedOllamaModel>): Promise<StaffedServer> {
  const ollama = await startScriptedOllama({ models });
  const server = await testServer(ollama.url);
  const admin = await server.addUser("admin");
  const workers: Worker[] = [];
  return {
    ...server,
    ollama,
    admin,
    async call(method, path, body) {
      const response = await server.send(admin, method, `/api/v1/${path}`, body);
      return { code: response.status, ...((await response.json()) as object) };
    },
    batchEnded: ({ id }) =>
      eventually(() => getBatch(server.services, id).then((batch) => batch.counts.pending === 0 && batch)),
    async startWorker(concurrency = 4) {
      const worker = new Worker(server.services, concurrency);
      workers.push(worker);
      await worker.start();
      return worker;
    },
    async stopWorkers() {
      await Promise.all(workers.splice(0).map((worker) => worker.stop()));
    },
    async close() {
      await server.services.close();
      await ollama.close();
    },
  };
}
