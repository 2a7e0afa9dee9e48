import { availableParallelism } from "node:os";
import { InputError } from "@crosscheck/core/input-error";
import { plural } from "@crosscheck/core/text/format";
import { StoppedJobError, type ThreadPool } from "@crosscheck/server/platform/threads/threads";
import workerpool from "workerpool";

/** A thread keeps the memory of its largest job, so idle ones are ended. */
const idleMilliseconds = 30_000;

/** Threads start when they are needed. A job's `seconds` count from when it has one. */
export function openThreadPool(script: string, seconds: number, workerData?: unknown): ThreadPool {
  const open = (): workerpool.Pool =>
    workerpool.pool(script, {
      workerType: "thread",
      // At least two, so that one job that hangs does not hold up all others.
      maxWorkers: Math.min(4, Math.max(2, availableParallelism() - 1)),
      workerThreadOpts: { workerData },
      workerTerminateTimeout: 50,
    });
  let pool: workerpool.Pool | undefined;
  let jobs = 0;
  let idle: NodeJS.Timeout | undefined;

  async function close(): Promise<void> {
    clearTimeout(idle);
    const closing = pool;
    pool = undefined;
    await closing?.terminate(true);
  }

  function explain(error: Error): Error {
    if (error instanceof workerpool.Promise.TimeoutError)
      return new StoppedJobError(`the work took over ${plural(seconds, "second")} and was stopped`);
    if (error instanceof workerpool.TerminateError)
      return new StoppedJobError(`the work ended its thread (${error.message.split("\n")[0]})`);
    // An error loses its class on its way from a thread.
    return error.name === "InputError" ? new InputError(error.message) : error;
  }

  return {
    close,
    async run(job, input, { signal, transfer, onProgress } = {}) {
      signal?.throwIfAborted();
      clearTimeout(idle);
      pool ??= open();
      const result = pool.exec(job, input, { on: onProgress, transfer }).timeout(seconds * 1000);
      const cancel = (): void => void result.cancel();
      signal?.addEventListener("abort", cancel);
      jobs++;
      try {
        return await result;
      } catch (error) {
        throw explain(error as Error);
      } finally {
        signal?.removeEventListener("abort", cancel);
        if (--jobs === 0) idle = setTimeout(close, idleMilliseconds).unref();
      }
    },
  };
}
