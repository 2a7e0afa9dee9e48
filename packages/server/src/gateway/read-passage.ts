import type { IncomingMessage } from "node:http";
import { parseTagHeader, type Tags } from "@crosscheck/core/case/tags";
import type { Fields } from "@crosscheck/core/parse/loose-json";
import { excerpt } from "@crosscheck/core/text/format";
import type { Endpoint } from "@crosscheck/providers/endpoint";
import { canonicalModelId } from "@crosscheck/providers/model-id";
import type { Bytes } from "@crosscheck/providers/passthrough/frames";
import type { PassedRequest } from "@crosscheck/providers/passthrough/pass-request";
import { passedRoutes } from "@crosscheck/providers/passthrough/passed-routes";
import type { WireFormat } from "@crosscheck/providers/passthrough/wire-format";
import { parseJson } from "@crosscheck/providers/wire-error";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import type { Sender } from "../team/identify-sender";

const modes = ["record", "verify", "enforce"] as const;
const mostMegabytes = 64;

/** Where a request is going. A list of models has no format. */
export interface Destination {
  endpoint: Endpoint;
  path: string;
  format: WireFormat | null;
}

/** A client's request for a call. */
export interface Passage {
  endpoint: Endpoint;
  format: WireFormat;
  request: Required<PassedRequest>;
  fields: Fields;
  /** As the ledger names it. */
  model: string;
  mode: (typeof modes)[number];
  owner: { projectId: string; personId: string; tags: Tags };
}

/** The path is never decoded or resolved, so only the very characters of a passed route match it. */
export async function findDestination(
  { endpoints }: Services,
  { method, url = "" }: IncomingMessage,
): Promise<Destination> {
  const [, name = "", route = "", query = ""] = /^\/gateway\/([^/?]*)([^?]*)(.*)$/s.exec(url) ?? [];
  const endpoint = await endpoints.find(name);
  if (!endpoint)
    throw new Refusal(
      404,
      `There is no endpoint named "${excerpt(name, 60)}". An admin adds one in Settings.`,
    );
  const routes = passedRoutes[endpoint.kind];
  const format = routes[`${method} ${route}`];
  if (format === undefined)
    throw new Refusal(
      404,
      `Under /gateway/${name}, only these are passed on: ${Object.keys(routes).join(", ")}.`,
    );
  if (query.includes("cck_")) throw new Refusal(400, "Send the key in a header, and not in the address.");
  if (endpoint.problem) throw new Refusal(503, endpoint.problem);
  return { endpoint, path: route + query, format };
}

export async function readPassage(
  incoming: IncomingMessage,
  { actor, project }: Sender,
  { endpoint, path, format }: Destination & { format: WireFormat },
): Promise<Passage> {
  const { headers } = incoming;
  const asked = `${headers["x-crosscheck-mode"] || "verify"}`.toLowerCase();
  const mode = modes.find((name) => name === asked);
  if (!mode) throw new Refusal(400, "X-Crosscheck-Mode must be record, verify or enforce.");
  const tags = parseTagHeader(headers["x-crosscheck-tags"]?.toString());
  const bytes = await readBytes(incoming);
  const parsed = parseJson(bytes.toString());
  if (typeof parsed !== "object" || parsed === null || Array.isArray(parsed))
    throw new Refusal(400, "The request's body must be a JSON object, not compressed.");
  const fields = parsed as Fields;
  const problem = format.problem?.(fields);
  if (problem) throw new Refusal(400, problem);
  const body: Bytes = bytes.toString("latin1");
  // A server with one model takes a request that names none.
  const name = (typeof fields.model === "string" && canonicalModelId(fields.model)) || "unnamed";
  const model = `${endpoint.name}/${name}`.slice(0, 200).replace(/[\s\p{C}]/gu, "_");
  const owner = { projectId: project.id, personId: actor.id, tags };
  return { endpoint, format, request: { path, headers, body }, fields, model, mode, owner };
}

async function readBytes(incoming: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  // What lies past the limit is read and dropped, since a client that is still sending would not see the refusal.
  for await (const chunk of incoming) {
    size += chunk.length;
    if (size <= mostMegabytes * 2 ** 20) chunks.push(chunk);
  }
  if (size > mostMegabytes * 2 ** 20)
    throw new Refusal(413, `The request is larger than the limit of ${mostMegabytes} MB.`);
  return Buffer.concat(chunks);
}
