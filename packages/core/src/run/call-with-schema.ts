import type { Calling, CallStart } from "../ledger/call-events";
import { callModel } from "../ledger/call-model";
import type { ChatReply, ChatRequest, Model } from "../models/model";
import { ModelError } from "../models/model-error";
import type { StepContext } from "./run-environment";

/** Asks for JSON, held to a schema unless the model's server refuses one. */
export async function* callWithSchema(
  context: StepContext,
  model: Model,
  purpose: Pick<CallStart, "role" | "stage" | "draft">,
  requestOf: (takesSchema: boolean) => ChatRequest,
): Calling<ChatReply> {
  const request = requestOf(!context.schemaRefusers?.has(model.info.id));
  try {
    return yield* callModel(context, model, purpose, request);
  } catch (error) {
    if (!(request.schema && error instanceof ModelError && error.kind === "schema-rejected")) throw error;
    context.schemaRefusers?.add(model.info.id);
    return yield* callModel(context, model, purpose, requestOf(false));
  }
}
