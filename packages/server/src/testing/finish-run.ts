import type { Actor } from "../platform/actor";
import type { Services } from "../platform/services";
import { createRun } from "../runs/create-run";
import { getRun, type StoredRun } from "../runs/get-run";
import { eventually } from "./test-server";

/** Waits for a worker to finish the run's latest attempt. */
export function whenFinished(services: Services, id: string): Promise<StoredRun> {
  return eventually(() => getRun(services, id).then((run) => run.status === "finished" && run));
}

export async function finishRun(
  services: Services,
  actor: Actor,
  input: Parameters<typeof createRun>[2],
): Promise<StoredRun> {
  return whenFinished(services, (await createRun(services, actor, input)).id);
}
