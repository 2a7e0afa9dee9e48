import { MessageChannel, type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import type { WorkspaceView } from "@crosscheck/core/case/workspace";

type Method = "locate" | "read" | "list";

interface Question {
  method: Method;
  path: string;
  answered: Int32Array;
}

/** A port through which another thread can look at a workspace, until either side closes it. */
export function shareWorkspace(workspace: WorkspaceView): MessagePort {
  const { port1: here, port2: there } = new MessageChannel();
  here.on("message", async ({ method, path, answered }: Question) => {
    try {
      here.postMessage({ value: await workspace[method](path) });
    } catch (error) {
      here.postMessage({ error });
    }
    Atomics.store(answered, 0, 1);
    Atomics.notify(answered, 0);
  });
  here.unref();
  return there;
}

/** The other end. It blocks its thread for each answer, since `locate` returns no promise. */
export function remoteWorkspace(port: MessagePort): WorkspaceView {
  function ask<Name extends Method>(method: Name, path = ""): Awaited<ReturnType<WorkspaceView[Name]>> {
    const answered = new Int32Array(new SharedArrayBuffer(4));
    port.postMessage({ method, path, answered } satisfies Question);
    Atomics.wait(answered, 0, 0);
    const { value, error } = receiveMessageOnPort(port)?.message ?? {};
    if (error) throw error;
    return value;
  }
  return {
    locate: (path) => ask("locate", path),
    read: async (path) => ask("read", path),
    list: async () => ask("list"),
  };
}
