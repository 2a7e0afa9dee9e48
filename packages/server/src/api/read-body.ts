import { InputError } from "@crosscheck/core/input-error";
import { decodeText } from "@crosscheck/core/parse/decode-text";
import { parseJson } from "@crosscheck/core/parse/parse-json";
import { Refusal } from "../platform/refusal";

/** The request's JSON, or an empty object. Too large a body is refused before it has all arrived. */
export async function readBody(request: Request, megabytes: number): Promise<unknown> {
  const refuseOver = (size: number): void => {
    if (size > megabytes * 1024 * 1024)
      throw new Refusal(413, `The request is larger than the limit of ${megabytes} MB.`);
  };
  refuseOver(Number(request.headers.get("content-length")));
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = request.method === "GET" ? undefined : request.body?.getReader();
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
    size += next.value.length;
    refuseOver(size);
    chunks.push(next.value);
  }
  const bytes = Buffer.concat(chunks);
  const subject = "The request's body";
  try {
    return bytes.length === 0
      ? {}
      : parseJson(decodeText(bytes, subject, { advice: "Send it as UTF-8." }), subject);
  } catch (error) {
    throw error instanceof InputError ? new Refusal(400, error.message) : error;
  }
}
