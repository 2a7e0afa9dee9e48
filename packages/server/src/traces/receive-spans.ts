import type { Tags } from "@crosscheck/core/case/tags";
import { InputError } from "@crosscheck/core/input-error";
import { costOf, type Price } from "@crosscheck/core/ledger/price";
import type { PriceBook } from "@crosscheck/core/ledger/price-book";
import { v7 as uuid } from "uuid";
import { callWriter } from "../ledger/call-writer";
import { endColumns, startColumns } from "../ledger/event-calls";
import { loadPriceBook } from "../models/prices";
import { fullSize, groupCommit } from "../platform/group-commit";
import { sha256 } from "../platform/secret";
import type { Services } from "../platform/services";
import { pace } from "../platform/threads/pace";
import type { Sender } from "../team/identify-sender";
import type { Node } from "./count-once";
import { type Parcelled, packParcels } from "./parcels";
import { contentOf } from "./read-content";
import { type ModelSpan, readModelSpan } from "./read-model-span";
import type { Span } from "./read-spans";
import { tagReader } from "./read-tags";
import { type Arrival, externalIdOf, storeSpans } from "./store-spans";

/** The embedded database serves nobody else during a transaction. */
const spansInCommit = 512;

/** Those whose list prices are known by the name that a span gives them. */
const vendors = new Set([
  "aws",
  "azure",
  "cohere",
  "deepseek",
  "google",
  "groq",
  "mistral",
  "openrouter",
  "perplexity",
  "x-ai",
]);

export interface Receipt {
  rejectedSpans: number;
  /** The first few, of rejections and of warnings. */
  problems: Set<string>;
}

/** Stores what the spans tell of calls to models. It has committed when it resolves. */
export async function receiveSpans(
  services: Services,
  sender: Sender,
  spans: Span[],
  headerTags: Tags,
): Promise<Receipt> {
  const receipt: Receipt = { rejectedSpans: 0, problems: new Set() };
  const warn = (problem: string): void => void (receipt.problems.size < 5 && receipt.problems.add(problem));
  const tagsOf = tagReader(headerTags, warn);
  const priceOf = pricesByMinute(await loadPriceBook(services));
  const owner = { projectId: sender.project.id, personId: sender.actor.id };
  const scopes = new Map(
    [...new Set(spans.map(({ scope }) => scope))].map((scope) => [scope, sha256(scope).slice(0, 6)]),
  );
  const giveWay = pace();

  async function add(
    span: Span,
    { nodes, rows }: Pick<Arrival, "nodes" | "rows">,
    parcelled: Parcelled[],
  ): Promise<void> {
    const { traceId, parentId, start } = span;
    if (!traceId || !span.id)
      throw new InputError("A span needs a traceId of 32 hex digits and a spanId of 16, not all zero.");
    const node: Node = { key: `${traceId}-${span.id}`, parent: parentId && `${traceId}-${parentId}` };
    const read = readModelSpan(span);
    if (!read) return void (node.parent && nodes.push(node));
    const { model, responseId, isSum } = read;
    const [price, tags] = [await priceOf(read, start), tagsOf(span)];
    const { usage, durationMs, status } = read.end;
    const end = { ...read.end, costUsd: costOf(usage, price, durationMs) };
    const row = {
      ...startColumns({ role: "producer", stage: "produce", source: "client", model, price }),
      ...endColumns(end),
    };
    const content = status === "completed" && !read.isEmbedding ? contentOf(span) : null;
    node.call = {
      ...{
        id: row.id,
        projectId: owner.projectId,
        scope: scopes.get(span.scope) ?? "",
        model,
        start,
        durationMs,
      },
      ...{
        input: usage.inputTokens,
        output: usage.outputTokens,
        responseId,
        isSum,
        hasContent: content !== null,
        hasFailed: span.hasFailed,
      },
    };
    nodes.push(node);
    const tagged = Object.keys(tags).length > 0 && { tags };
    rows.set(row.id, {
      ...row,
      ...owner,
      ...tagged,
      responseId,
      externalId: externalIdOf(node),
      startedAt: new Date(start),
    });
    if (!content) return;
    const call = { id: row.id, price, source: "client" as const, end };
    parcelled.push({
      ...owner,
      ...tagged,
      runId: uuid({ msecs: Math.min(start, Date.now()) }),
      model,
      call,
      content,
      isSum,
    });
  }

  // The span of a call through the gateway can come before that call's row has its reply's id.
  await callWriter(services).settled();
  for (let from = 0; from < spans.length; from += spansInCommit) {
    const arrival = { nodes: [], rows: new Map() };
    const parcelled: Parcelled[] = [];
    for (const span of spans.slice(from, from + spansInCommit)) {
      await giveWay();
      await add(span, arrival, parcelled).catch((error) => {
        if (!(error instanceof InputError)) throw error;
        receipt.rejectedSpans++;
        warn(`${span.id ? `Span ${span.id}: ` : ""}${error.message}`);
      });
    }
    if (arrival.nodes.length > 0)
      await commit(services, { ...arrival, parcels: await packParcels(services, parcelled) });
  }
  return receipt;
}

const committers = new WeakMap<Services, (arrival: Arrival) => Promise<unknown>>();

/** Small requests share a commit. */
function commit(services: Services, arrival: Arrival): Promise<unknown> {
  const committer =
    committers.get(services) ??
    groupCommit(
      (arrivals: Arrival[]) => storeSpans(services, arrivals).then(() => arrivals),
      ({ nodes }) => (nodes.length * fullSize) / spansInCommit,
    );
  committers.set(services, committer);
  return committer(arrival);
}

/** A lookup in the list prices takes longer than all else that is done with a span. */
function pricesByMinute(priceOf: PriceBook): (span: ModelSpan, at: number) => Promise<Price | null> {
  const known = new Map<string, Price | null>();
  return async ({ model, answeredAs }, at) => {
    const key = `${model} ${answeredAs} ${Math.floor(at / 60_000)}`;
    if (!known.has(key)) {
      const [vendor = ""] = model.split("/");
      // What was asked for may be the name of a deployment.
      const fallback = { id: answeredAs, ...(vendors.has(vendor) && { vendor }) };
      known.set(key, (await priceOf({ id: model }, at)) ?? (await priceOf(fallback, at)));
    }
    return known.get(key) ?? null;
  };
}
