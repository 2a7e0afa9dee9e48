import { valueText } from "@crosscheck/core/case/variables";
import { limits, megabyte } from "@crosscheck/core/limits";
import { fieldsOf, listOf, stringOf } from "@crosscheck/core/parse/loose-json";
import type { ServiceOptions } from "@crosscheck/core/targets/named-targets";
import { excerpt } from "@crosscheck/core/text/format";
import { parseJson } from "../wire-error";
import { ServiceFailure, type ServiceReply } from "./service-model";

/** Reads a stream to its end, unless that is too far off. */
export async function readLimited(stream: AsyncIterable<Uint8Array> | null): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream ?? []) {
    size += chunk.length;
    if (size > limits.replyMegabytes * megabyte)
      throw new ServiceFailure(`gave a reply over the limit of ${limits.replyMegabytes} MB`, {
        retryable: false,
      });
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** `choices.0.message.content`, also written `$.choices[0].message.content`. */
function valueAt(json: unknown, path: string): unknown {
  return (path.replace(/^\$(?=$|[.[])/, "").match(/[^.[\]]+/g) ?? []).reduce(
    (value, key) => (Object.hasOwn(fieldsOf(value), key) ? fieldsOf(value)[key] : undefined),
    json,
  );
}

/** With no `output` path the whole text is the answer. What another path does not find stays unknown. */
export function readServiceReply(text: string, paths: ServiceOptions): ServiceReply {
  const unusable = (what: string): Error => new ServiceFailure(`gave ${what}`, { retryable: false });
  if ((paths.output ?? paths.usage ?? paths.context ?? paths.transcript) === undefined) return { text };
  const json = parseJson(text);
  if (json === undefined) throw unusable(`a reply that is not JSON: "${excerpt(text, 200)}"`);
  const [output, usage, context, transcript] = (["output", "usage", "context", "transcript"] as const).map(
    (name) => (paths[name] === undefined ? undefined : (valueAt(json, paths[name]) ?? undefined)),
  );
  // A null answer is what a reply that ends in a tool call has.
  if (paths.output !== undefined && (transcript ? valueAt(json, paths.output) : output) === undefined)
    throw unusable(`a reply with nothing at "${paths.output}": ${excerpt(text, 200)}`);
  if (usage !== undefined && (typeof usage !== "object" || Array.isArray(usage)))
    throw unusable(`no usage object at "${paths.usage}"`);
  if (transcript !== undefined && !Array.isArray(transcript))
    throw unusable(`no list of messages at "${paths.transcript}"`);
  return {
    text: paths.output === undefined ? text : valueText(output),
    ...(usage !== undefined && { usage: fieldsOf(usage) }),
    ...(context !== undefined && { context: [context].flat().map(documentOf) }),
    ...(transcript !== undefined && { transcript: listOf(transcript) }),
  };
}

/** Retrievers name their fields in many ways. What has none of these is given whole. */
function documentOf(item: unknown, index: number): { name: string; content: string } {
  const { name, title, source, id, content, text, page_content, pageContent } = fieldsOf(item);
  return {
    name: excerpt(stringOf(name ?? title ?? source ?? id) ?? `Retrieved ${index + 1}`, 200),
    content: stringOf(content ?? text ?? page_content ?? pageContent) ?? valueText(item),
  };
}
