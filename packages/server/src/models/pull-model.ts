import { ModelError } from "@crosscheck/core/models/model-error";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { PullProgress } from "@crosscheck/providers/providers";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { modelIdSchema } from "../platform/model-id-schema";
import type { Services } from "../platform/services";
import { logAction } from "../team/audit-log";

export type PullUpdate =
  ({ type: "progress" } & PullProgress) | { type: "done" } | { type: "failed"; message: string };

const pullSchema = z.object({ model: modelIdSchema });

/** Has the provider download a model. It stops with the signal, and a later pull carries on from there. */
export function pullModel(
  { providers, database }: Services,
  actor: Actor,
  input: z.input<typeof pullSchema>,
  signal: AbortSignal,
): AsyncGenerator<PullUpdate> {
  requireRole(actor, "admin", "pull models");
  const { model } = parseInput(pullSchema, input);
  return (async function* (): AsyncGenerator<PullUpdate> {
    try {
      for await (const progress of providers.pull(model, signal)) yield { type: "progress", ...progress };
      await logAction(database.prisma, actor, "Pulled a model", model);
      yield { type: "done" };
    } catch (error) {
      if (error instanceof ModelError) yield { type: "failed", message: error.message };
      else if (!signal.aborted) throw error;
    }
  })();
}
