import type { ChatRequest, ModelInfo } from "../models/model";
export function plannerRequest(clauses: string[], _p: ModelInfo, _s: boolean): ChatRequest {
  return { messages: [{ role: "user", content: clauses.join("\n") }], maxOutputTokens: 100 };
}
