import { validate as isUuid } from "uuid";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";

/** A stream names its run before it is known to have one. The name is its call's id, which tells what came of it. */
export async function explainMissingRun({ database }: Services, id: string): Promise<void> {
  const call = isUuid(id) && (await database.prisma.call.findFirst({ where: { id, runId: null } }));
  if (!call) return;
  if (call.awaitsRun || call.status === "pending")
    throw new Refusal(404, "This call's run is not stored yet. Ask again shortly.", 1);
  const why =
    call.status === "completed" ? "it called tools, or gave no answer in words" : "it did not complete";
  throw new Refusal(404, `This call is in the ledger and has no run, since ${why}.`);
}
