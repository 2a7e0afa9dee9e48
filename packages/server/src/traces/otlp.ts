import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { InputError } from "@crosscheck/core/input-error";
import { megabyte } from "@crosscheck/core/limits";
import { decodeText } from "@crosscheck/core/parse/decode-text";
import { parseJson } from "@crosscheck/core/parse/parse-json";
import type { Root } from "protobufjs";
import { Refusal } from "../platform/refusal";

export const mediaTypes = { json: "application/json", protobuf: "application/x-protobuf" } as const;

export type Encoding = keyof typeof mediaTypes;

/** Packed or unpacked. */
export const mostMegabytes = 32;

/** The fields of OTLP that are read or written, under the names that its JSON has. */
const messages = `syntax = "proto3";
  message Request { repeated ResourceSpans resourceSpans = 1; }
  message ResourceSpans { Resource resource = 1; repeated ScopeSpans scopeSpans = 2; }
  message Resource { repeated KeyValue attributes = 1; }
  message ScopeSpans { Scope scope = 1; repeated Span spans = 2; }
  message Scope { string name = 1; }
  message Span {
    bytes traceId = 1; bytes spanId = 2; bytes parentSpanId = 4; fixed64 startTimeUnixNano = 7; fixed64 endTimeUnixNano = 8;
    repeated KeyValue attributes = 9; repeated Event events = 11; SpanStatus status = 15;
  }
  message Event { string name = 2; repeated KeyValue attributes = 3; }
  message SpanStatus { int32 code = 3; }
  message KeyValue { string key = 1; Value value = 2; }
  message Value {
    oneof kind { string stringValue = 1; bool boolValue = 2; int64 intValue = 3; double doubleValue = 4; List arrayValue = 5; Pairs kvlistValue = 6; }
  }
  message List { repeated Value values = 1; }
  message Pairs { repeated KeyValue values = 1; }
  message Response { PartialSuccess partialSuccess = 1; }
  message PartialSuccess { int64 rejectedSpans = 1; string errorMessage = 2; }
  message Status { int32 code = 1; string message = 2; }`;

let loading: Promise<Root> | undefined;

async function typeOf(name: string): Promise<ReturnType<Root["lookupType"]>> {
  loading ??= import("protobufjs").then((library) => library.default.parse(messages).root);
  return (await loading).lookupType(name);
}

/** Null for a media type that OTLP does not have. */
export function encodingOf(contentType = ""): Encoding | null {
  const type = contentType.split(";")[0]?.trim().toLowerCase();
  if (type === mediaTypes.json) return "json";
  return type === mediaTypes.protobuf || type === "application/protobuf" ? "protobuf" : null;
}

export async function unpack(bytes: Buffer, packing = "identity"): Promise<Buffer> {
  if (/^(?:identity)?$/i.test(packing)) return bytes;
  if (!/^gzip$/i.test(packing)) throw new Refusal(415, "Send traces with gzip, or with no compression.");
  return promisify(gunzip)(bytes, { maxOutputLength: mostMegabytes * megabyte }).catch((error: Error) => {
    if (!(error instanceof RangeError)) throw new InputError(`The body is not gzip: ${error.message}.`);
    throw new Refusal(
      413,
      `Unpacked, the request is over the limit of ${mostMegabytes} MB. Export smaller batches.`,
    );
  });
}

export async function decodeRequest(bytes: Buffer, encoding: Encoding): Promise<unknown> {
  const subject = "The request's body";
  if (encoding === "json")
    return parseJson(decodeText(bytes, subject, { advice: "Send it as UTF-8." }), subject);
  const type = await typeOf("Request");
  try {
    return type.decode(bytes);
  } catch (error) {
    throw new InputError(`${subject} is not an OTLP trace request in protobuf: ${(error as Error).message}.`);
  }
}

export async function encodeReply(
  name: "Response" | "Status",
  message: Record<string, unknown>,
  encoding: Encoding,
): Promise<string | Uint8Array<ArrayBuffer>> {
  if (encoding === "json") return JSON.stringify(message);
  const type = await typeOf(name);
  return new Uint8Array(type.encode(type.fromObject(message)).finish());
}
