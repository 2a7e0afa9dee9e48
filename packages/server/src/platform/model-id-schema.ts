import { canonicalModelId } from "@crosscheck/providers/model-id";
import { z } from "zod";

export const modelIdSchema = z
  .string("Name a model as provider/name, such as ollama/qwen3:8b.")
  .trim()
  .regex(/^[^\s\p{C}]{1,200}$/u, "Name a model as provider/name, such as ollama/qwen3:8b.")
  .overwrite(canonicalModelId);
