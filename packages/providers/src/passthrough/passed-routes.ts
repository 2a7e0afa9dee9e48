import type { EndpointKind } from "../endpoint";
import { messagesFormat } from "./messages-format";
import { embedFormat, generateFormat, ollamaChatFormat } from "./ollama-formats";
import { chatFormat, embeddingsFormat, responsesFormat } from "./openai-formats";
import type { WireFormat } from "./wire-format";

/** By method and path, exactly as they are sent. A list of models is no call, and has no format. */
type Routes = Record<string, WireFormat | null>;

const openai: Routes = {
  "POST /v1/chat/completions": chatFormat,
  "POST /v1/responses": responsesFormat,
  "POST /v1/embeddings": embeddingsFormat,
  "GET /v1/models": null,
};

const anthropic: Routes = { "POST /v1/messages": messagesFormat, "GET /v1/models": null };

const ollama: Routes = {
  "POST /api/chat": ollamaChatFormat,
  "POST /api/generate": generateFormat,
  "POST /api/embed": embedFormat,
  "POST /api/embeddings": embedFormat,
  "GET /api/tags": null,
  ...openai,
  ...anthropic,
};

/** All that is passed on. An endpoint's key may open much else, such as its files and its bills. */
export const passedRoutes: Record<EndpointKind, Routes> = { openai, anthropic, ollama };
