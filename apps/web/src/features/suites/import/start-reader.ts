import { pageUser } from "@/host/page-user";
import type { Jobs } from "./import-worker";

export interface Reader {
  ask<Job extends keyof Jobs>(job: Job, input: Parameters<Jobs[Job]>[0]): ReturnType<Jobs[Job]>;
  stop(): void;
}

/** A worker of its own for one file. */
export function startReader(): Reader {
  const worker = new Worker(new URL("./import-worker.ts", import.meta.url));
  const broken = new Promise<never>((_, reject) => {
    worker.onerror = () =>
      reject(new Error("The file could not be read in this browser. Reload the page, or split the file."));
  });
  const ask = (job: keyof Jobs, input: unknown): Promise<unknown> => {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ job, input, user: pageUser() }, [port2]);
    const answered = new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => {
        port1.close();
        if (data.error) reject(new Error(data.error));
        else resolve(data.result);
      };
    });
    return Promise.race([answered, broken]);
  };
  return { ask: ask as Reader["ask"], stop: () => worker.terminate() };
}
