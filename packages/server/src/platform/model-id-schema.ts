import { modelIdSchema as writtenId } from "@crosscheck/core/models/model";
import { canonicalModelId } from "@crosscheck/providers/model-id";

export const modelIdSchema = writtenId.overwrite(canonicalModelId);
