import { parseTagHeader } from "@crosscheck/core/case/tags";
import { InputError } from "@crosscheck/core/input-error";
import { megabyte } from "@crosscheck/core/limits";
import { type Context, Hono } from "hono";
import type { StatusCode } from "hono/utils/http-status";
import { describeRoute } from "hono-openapi";
import { type ApiEnv, bodyUpTo, readBytes } from "../platform/handlers";
import { kept } from "../platform/kept";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { identifySender } from "../team/identify-sender";
import { decodeRequest, encodeReply, encodingOf, mediaTypes, mostMegabytes, unpack } from "./otlp";
import { readSpans } from "./read-spans";
import { receiveSpans } from "./receive-spans";

/** Of the requests under way in this process, and of the content that waits in the database to be verified. */
const most = { requests: 256, bytes: 2 * mostMegabytes * megabyte, spans: 10_000, parcels: 20_000 };

/** Exporters give up on a batch after ten seconds. */
const retryAfterSeconds = 2;

/** The `google.rpc.Code` of each HTTP status. Any other is an invalid argument. */
const rpcCodes: Record<number, number> = { 401: 16, 403: 7, 413: 8, 429: 8, 503: 14 };

const loads = new WeakMap<Services, Record<"requests" | "bytes" | "spans", number>>();

const parcelsWaiting = kept([], ({ database }) => database.prisma.spanParcel.count());

const busy = (): Refusal =>
  new Refusal(429, "Traces are coming faster than the server can take them.", retryAfterSeconds);

async function exportTraces(c: Context<ApiEnv>): Promise<Record<string, unknown>> {
  const { services } = c.var;
  const sender = await identifySender(services, (name) => c.req.header(name));
  const encoding = encodingOf(c.req.header("content-type"));
  if (!encoding) throw new Refusal(415, `Send traces as ${mediaTypes.protobuf} or as ${mediaTypes.json}.`);
  const tags = parseTagHeader(c.req.header("x-crosscheck-tags"));
  if ((await parcelsWaiting(services)) >= most.parcels) throw busy();

  const load = loads.get(services) ?? { requests: 0, bytes: 0, spans: 0 };
  loads.set(services, load);
  const own = { requests: 0, bytes: 0, spans: 0 };
  const kinds = ["requests", "bytes", "spans"] as const;
  const take = (kind: keyof typeof own, amount: number): void => {
    if (kinds.some((each) => load[each] - own[each] >= most[each])) throw busy();
    load[kind] += amount;
    own[kind] += amount;
  };
  try {
    take("requests", 1);
    take("bytes", Math.min(Number(c.req.header("content-length")) || 0, mostMegabytes * megabyte));
    const bytes = await unpack(await readBytes(c), c.req.header("content-encoding"));
    take("bytes", Math.max(0, bytes.length - own.bytes));
    const spans = readSpans(await decodeRequest(bytes, encoding));
    take("spans", spans.length);
    const { rejectedSpans, problems } = await receiveSpans(services, sender, spans, tags);
    const partialSuccess = { rejectedSpans: String(rejectedSpans), errorMessage: [...problems].join(" ") };
    return problems.size > 0 ? { partialSuccess } : {};
  } finally {
    for (const kind of kinds) load[kind] -= own[kind];
  }
}

/** An exporter sends again after 503 and never after 500, and a span that comes twice does no harm. */
function refusalOf(
  { onError }: Services,
  error: unknown,
): { status: number; message: string; retryAfterSeconds?: number } {
  if (error instanceof Refusal) return error;
  if (error instanceof InputError) return { status: 400, message: error.message };
  onError(error);
  return {
    status: 503,
    message: "The spans could not be stored. The server's log has the cause.",
    retryAfterSeconds,
  };
}

const content = { [mediaTypes.protobuf]: {}, [mediaTypes.json]: {} };

export const traceRoutes = new Hono<ApiEnv>().post(
  "/v1/otel/v1/traces",
  describeRoute({
    summary:
      "Take OpenTelemetry traces, as OTLP over HTTP. Spans of models become calls, and with content also runs",
    requestBody: { content },
    responses: {
      200: { description: "Stored, but for any spans that `partialSuccess` rejects", content },
      default: { description: "A `google.rpc.Status`. After 429 and 503, send it again", content },
    },
  }),
  bodyUpTo(mostMegabytes),
  async (c): Promise<Response> => {
    const encoding = encodingOf(c.req.header("content-type")) ?? "json";
    c.header("content-type", mediaTypes[encoding]);
    try {
      return c.newResponse(await encodeReply("Response", await exportTraces(c), encoding));
    } catch (error) {
      const { status, message, retryAfterSeconds: wait } = refusalOf(c.var.services, error);
      if (wait) c.header("retry-after", String(wait));
      return c.newResponse(
        await encodeReply("Status", { code: rpcCodes[status] ?? 3, message }, encoding),
        status as StatusCode,
      );
    }
  },
);
