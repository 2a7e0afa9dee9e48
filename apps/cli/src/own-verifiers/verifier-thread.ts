import { type MessagePort, workerData } from "node:worker_threads";
import { parseDocument } from "@crosscheck/core/text/document";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import type { Evidence, Outcome, Verifier } from "@crosscheck/core/verifiers/verifier";
import workerpool from "workerpool";
import { importVerifiers } from "./import-verifiers";
import { remoteWorkspace } from "./remote-workspace";

/** Evidence as plain data. */
export interface SentEvidence extends Omit<Evidence, "reply" | "deliverable" | "workspace" | "verifiers"> {
  reply: string;
  deliverable: string;
  workspace: MessagePort | null;
}

// Standard output may be a stream of JSON.
process.stdout.write = process.stderr.write.bind(process.stderr);

let loading: Promise<Verifier[][]> | undefined;

async function verify(id: string, sent: SentEvidence, options: unknown): Promise<Outcome | undefined> {
  loading ??= Promise.all((workerData as string[]).map(importVerifiers));
  const own = (await loading).flat();
  const evidence = {
    ...sent,
    reply: parseDocument(sent.reply),
    deliverable: parseDocument(sent.deliverable),
    workspace: sent.workspace && remoteWorkspace(sent.workspace),
    verifiers: [...builtInVerifiers, ...own],
  };
  try {
    return await own.find((verifier) => verifier.id === id)?.verify(evidence, options);
  } finally {
    sent.workspace?.close();
  }
}

workerpool.worker({ verify });
