import { unknownUsage } from "@crosscheck/core/models/model";
import { v7 as uuid } from "uuid";
import { bookLiveCalls } from "../../ledger/live-calls";
import type { Actor } from "../../platform/actor";
import type { Services } from "../../platform/services";
import { findProject } from "../../team/projects";
import type { LiveExchange } from "../check-live";

/** An exchange whose call of 10 and 5 tokens is in the ledger. */
export async function bookedExchange(
  { database }: Services,
  { id: personId }: Actor,
  { system, user, ...given }: { system?: string; user: unknown; answer: string } & Partial<LiveExchange>,
): Promise<LiveExchange> {
  const { id: projectId } = await findProject(database.prisma, given.projectId);
  const model = given.model ?? "openai/gpt-4o";
  const usage = { ...unknownUsage, inputTokens: 10, outputTokens: 5 };
  const end = {
    status: "completed",
    usage,
    rawUsage: null,
    costUsd: null,
    durationMs: 9,
    error: null,
  } as const;
  const [booking] = await bookLiveCalls(database, [
    {
      projectId,
      personId,
      model,
      role: "producer",
      stage: "produce",
      price: null,
      startedAt: new Date(),
      end,
    },
  ]);
  if (booking?.type !== "booked") throw new Error("The call was not booked");
  const messages = [
    ...(system ? [{ role: "system", content: system }] : []),
    { role: "user", content: user },
  ];
  const call = { id: booking.id, price: null, end };
  return { runId: uuid(), personId, model, messages, stop: "finished", call, ...given, projectId };
}
