import { againName } from "@crosscheck/core/batches/again-name";
import { type Case, strictCaseSchema } from "@crosscheck/core/case/case";
import { readConversation } from "@crosscheck/core/case/read-conversation";
import { InputError } from "@crosscheck/core/input-error";
import { atPlace } from "@crosscheck/core/parse/at-place";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { settingsSchema } from "@crosscheck/core/run/run-spec";
import { fillGiven } from "@crosscheck/core/suites/case-filler";
import type { ExpandedCase } from "@crosscheck/core/suites/expand-suite";
import { identifyCases } from "@crosscheck/core/suites/identify-cases";
import { targetIds } from "@crosscheck/core/targets/named-targets";
import { plural } from "@crosscheck/core/text/format";
import { suiteLabels } from "@crosscheck/core/verifiers/expected/suite-labels";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
import { maskCase } from "@crosscheck/providers/secrets/mask-case";
import type { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { findRepeat, idempotencyOf } from "../platform/idempotency";
import type { Services } from "../platform/services";
import { pace } from "../platform/threads/pace";
import { resolveJudging } from "../rubrics/resolve-judging";
import { findSuite } from "../suites/find-suite";
import { findProject } from "../team/projects";
import { findBatch } from "./batch-record";
import { type BatchRequest, batchRequestSchema } from "./batch-request";
import { deliveredDrafts } from "./draft-runs";
import { fillBatch } from "./fill-batch";
import { type Batch, getBatch } from "./get-batch";
import { type BatchOrder, checkOrder, placeOrder } from "./queue-batch";

/** Queues a batch. A repeat of a request with the same key gives the batch that the first one made. */
export async function createBatch(
  services: Services,
  actor: Actor,
  input: z.input<typeof batchRequestSchema>,
  key: string | null = null,
): Promise<Batch> {
  requireRole(actor, "member", "start batches");
  const { prisma } = services.database;
  const request = parseInput(batchRequestSchema, input);
  const idempotency = idempotencyOf(key, request);
  const earlier = await findRepeat(prisma, "batch", actor, idempotency);
  if (earlier) {
    // The first request may have died with its server, which is why a client sends another.
    await fillBatch(services, earlier);
    return getBatch(services, earlier);
  }
  const order = await orderOf(services, request, Object.keys(input as object));
  const source = await checkOrder(services, order);
  return getBatch(services, await placeOrder(services, actor, order, source, idempotency));
}

/** `named` lists the fields that the request gave itself, as opposed to those that took their defaults. */
async function orderOf(services: Services, request: BatchRequest, named: string[]): Promise<BatchOrder> {
  const { prisma } = services.database;
  const { budget, runBudget, askTokenEstimate, repeats } = request;
  const source = request.source ? await findBatch(prisma, request.source) : null;
  const saved = request.suite ? await findSuite(services, request.suite, request.version) : null;
  const suite = saved && { id: saved.id, version: saved.version };
  const projectId = (await findProject(prisma, request.project ?? source?.projectId ?? saved?.projectId)).id;
  const judging = await resolveJudging(services, {
    ...request,
    rubric: request.rubric ?? saved?.settings.rubric,
  });
  const planner = request.planner ?? judging.judge ?? undefined;
  const choices = {
    ...judging,
    planner,
    tags: request.tags ?? undefined,
    spending: { budget: runBudget, askTokenEstimate },
  };
  const settings = settingsSchema.parse(request);
  const batch = {
    projectId,
    suiteId: suite?.id ?? source?.suiteId,
    suiteVersion: suite?.version ?? source?.suiteVersion,
    git: request.git ?? source?.git ?? undefined,
  };

  if (source) {
    const name = request.name || againName(source.name, judging.judge !== null);
    const recipe = {
      sourceId: source.id,
      drafts: await deliveredDrafts(prisma, source),
      producers: source.producers,
      variants: source.variants,
      suite,
      checks: request.checks ?? [],
      choices,
      settings: Object.fromEntries(Object.entries(settings).filter(([field]) => named.includes(field))),
      shippedRubric: false,
    };
    return {
      batch: { ...batch, name, sourceId: source.id, repeats: source.repeats },
      recipe: { kind: "drafts", ...recipe },
      budget,
    };
  }
  const producers = [...(request.producer ? [request.producer] : []), ...(request.producers ?? [])];
  const targets = saved?.settings.targets;
  if (producers.length === 0) producers.push(...targetIds(targets));
  const twice = producers.find((id, index) => producers.indexOf(id) < index);
  if (twice)
    throw new InputError(`${twice} is named twice. To run a producer more than once, set "repeats".`);
  const cases = suite ?? (await readCases(request.cases ?? [], services.verifiers));
  return {
    batch: {
      ...batch,
      name: request.name || saved?.name || plural(request.cases?.length ?? 0, "case"),
      repeats,
    },
    recipe: {
      kind: "cases",
      cases,
      producers,
      variants: request.variants ?? undefined,
      targets,
      repeats,
      choices: { ...choices, settings, asIs: request.asIs || saved?.settings.asIs || undefined },
    },
    budget,
  };
}

async function readCases(given: unknown[], verifiers: Registry): Promise<ExpandedCase[]> {
  const cases: Case[] = [];
  const yieldToEventLoop = pace();
  for (const [index, each] of given.entries()) {
    const place = `Case ${index + 1} is invalid`;
    const valid = await maskCase(parseInput(strictCaseSchema, each, place));
    const filled = atPlace(place, () => fillGiven(valid, verifiers));
    cases.push({ ...filled, ...atPlace(place, () => readConversation(filled)) });
    await yieldToEventLoop();
  }
  const named = identifyCases(cases);
  const labels = suiteLabels(cases);
  return cases.map((each, index) => ({ ...each, labels, id: named[index]?.id ?? "" }));
}
