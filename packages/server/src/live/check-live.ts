import { InputError } from "@crosscheck/core/input-error";
import { type checkRepair, unverifiedExchange } from "@crosscheck/core/live/check-exchange";
import { type Exchange, readRequest } from "@crosscheck/core/live/exchange";
import type { Services } from "../platform/services";
import { StoppedJobError } from "../platform/threads/threads";
import type { LiveOwner, LiveRun } from "./live-run";

export type LiveExchange = LiveOwner & Exchange;

/** Masks and verifies an exchange in another thread, and stores nothing. One that cannot be verified ends inconclusive. */
export async function checkLive(services: Services, exchange: LiveExchange): Promise<LiveRun> {
  const { runId, projectId, personId } = exchange;
  try {
    const messages = readRequest(exchange.messages);
    const checked = await services.threads.check("checkExchange", { ...exchange, messages });
    return { ...checked, runId, projectId, personId };
  } catch (error) {
    return unverified(services, exchange, causeOf(services, error));
  }
}

/** Adds the reply to a run's `repairRequest`, and its call. The first draft stands where the second cannot be verified. */
export async function checkLiveRepair(
  { threads, onError }: Services,
  run: LiveRun,
  reply: Parameters<typeof checkRepair>[1],
): Promise<LiveRun> {
  const checked = await threads.check("checkRepair", run, reply).catch((error) => {
    onError(error);
    return threads.check("checkRepair", run, { ...reply, answer: null });
  });
  return { ...run, ...checked };
}

/** A run that keeps no text. `cause` is a sentence. */
export function unverified({ verifiers }: Services, exchange: LiveExchange, cause: string): LiveRun {
  const { runId, projectId, personId } = exchange;
  return { ...unverifiedExchange(exchange, `Not verified. ${cause}`, verifiers), runId, projectId, personId };
}

export function causeOf({ onError }: Services, error: unknown): string {
  if (error instanceof InputError) return error.message;
  if (error instanceof StoppedJobError) return `It is too hard to read: ${error.message}.`;
  onError(error);
  return "Crosscheck itself failed, and the server's log has the cause.";
}
