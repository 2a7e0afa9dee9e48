import { InputError } from "@crosscheck/core/input-error";
import type { CheckedExchange } from "@crosscheck/core/live/check-exchange";
import { type DraftToVerify, verifyDraft } from "@crosscheck/core/run/verify-draft";
import { cutShort } from "@crosscheck/core/verifiers/cut-short";
import type { Verification } from "@crosscheck/core/verifiers/run-checks";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
import { type InputOf, liveJobs, type ReadingJobs, readingJobs } from "./jobs";

/** A job ran past its time limit, or its thread died. The message says which, as a clause. */
export class StoppedJobError extends Error {}

/** Threads that offer `threadJobs`, under a time limit. */
export interface ThreadPool {
  run(
    job: string,
    input: unknown[],
    options?: { signal?: AbortSignal; transfer?: object[]; onProgress?(soFar: Verification): void },
  ): Promise<unknown>;
  close(): Promise<void>;
}

/** Each is some tens of milliseconds of work. Below it, a thread would cost more than it spares. */
const smallCharacters = { reading: 8_000, verifying: 50_000 };

/** Keeps large work off the main thread, which answers requests and renews leases. */
export class Threads {
  readonly #verifiers: Registry;
  // Two pools, so that no request waits behind a long verification.
  readonly #reading: ThreadPool | undefined;
  readonly #verifying: ThreadPool | undefined;

  /** Without `openPool`, all work is done in this thread. */
  constructor(verifiers: Registry, openPool?: () => ThreadPool) {
    this.#verifiers = verifiers;
    this.#reading = openPool?.();
    this.#verifying = openPool?.();
  }

  /** Does a job that reads tasks. `texts` holds the text that it will read, at any depth. */
  async read<Job extends keyof ReadingJobs>(
    texts: unknown,
    job: Job,
    ...input: Parameters<ReadingJobs[Job]> extends [...infer Input, Registry] ? Input : never
  ): Promise<ReturnType<ReadingJobs[Job]>> {
    if (!this.#reading || holdsAtMost(smallCharacters.reading, texts))
      return Reflect.apply(readingJobs[job], undefined, [...input, this.#verifiers]);
    return (await this.#reading.run(job, input).catch((error) => {
      if (!(error instanceof StoppedJobError)) throw error;
      throw new InputError(`The task could not be read: ${error.message}. Give its material as context.`);
    })) as ReturnType<ReadingJobs[Job]>;
  }

  /** Always in a thread, since even small work would add to the replies that are passing through. */
  async check<Job extends keyof typeof liveJobs>(
    job: Job,
    ...input: InputOf<(typeof liveJobs)[Job]>
  ): Promise<CheckedExchange> {
    if (!this.#verifying) return Reflect.apply(liveJobs[job], undefined, [...input, this.#verifiers]);
    return (await this.#verifying.run(job, input)) as CheckedExchange;
  }

  readonly verify = async (work: DraftToVerify, signal: AbortSignal): Promise<Verification> => {
    const { spec, draft } = work;
    const isSmall =
      spec.plan.checks.every(({ verifier, options }) =>
        this.#verifiers.some(({ id, quick, slow }) => quick && id === verifier && !slow?.(options)),
      ) && holdsAtMost(smallCharacters.verifying, [spec.task, spec.system, spec.context, draft]);
    if (!this.#verifying || isSmall) return verifyDraft(work, this.#verifiers);
    let soFar: Verification | undefined;
    const onProgress = (progress: Verification): void => {
      soFar = progress;
    };
    try {
      return (await this.#verifying.run("verifyDraft", [work], { signal, onProgress })) as Verification;
    } catch (error) {
      if (error instanceof StoppedJobError) return cutShort(spec.plan, soFar, error.message);
      throw error;
    }
  };

  async close(): Promise<void> {
    await Promise.all([this.#reading?.close(), this.#verifying?.close()]);
  }
}

/** Every value counts as one character at least, so that looking ends soon whatever the shape. */
function holdsAtMost(characters: number, whole: unknown): boolean {
  const open = [whole];
  let left = characters;
  for (const value of open) {
    if (typeof value === "string") left -= value.length;
    const parts = typeof value === "object" && value !== null ? Object.values(value) : [];
    left -= parts.length;
    if (left < 0) return false;
    for (const part of parts) open.push(part);
  }
  return true;
}
