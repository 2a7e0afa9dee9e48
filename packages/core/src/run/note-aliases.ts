import type { Model, OpenModel } from "../models/model";
import { modelLineage } from "../models/model-lineage";

/** A reply that came from another model than the one that was asked for. */
export interface ModelAlias {
  model: string;
  /** In the provider's own words. */
  name: string;
}

/** Opens models that report it when a reply says that it came from another. */
export function noteAliases(open: OpenModel, note: (alias: ModelAlias) => void): OpenModel {
  return async (id, signal): Promise<Model> => {
    const model = await open(id, signal);
    return {
      info: model.info,
      admit: model.admit?.bind(model),
      async *chat(request, callSignal) {
        const reply = yield* model.chat(request, callSignal);
        if (reply.model && modelLineage(reply.model).base !== modelLineage(id).base)
          note({ model: model.info.id, name: reply.model });
        return reply;
      },
    };
  };
}
