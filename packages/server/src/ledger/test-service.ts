import { systemClock } from "@crosscheck/core/clock";
import { InputError } from "@crosscheck/core/input-error";
import { callOnce } from "@crosscheck/core/ledger/call-once";
import { worstCaseOf } from "@crosscheck/core/ledger/worst-case";
import type { ChatReply, ChatRequest, Model } from "@crosscheck/core/models/model";
import { ModelError } from "@crosscheck/core/models/model-error";
import { excerpt } from "@crosscheck/core/text/format";
import { findService } from "../models/manage-services";
import { loadPriceBook } from "../models/prices";
import { readServiceInput, type ServiceInput } from "../models/service-input";
import { type Actor, requireRole } from "../platform/actor";
import { loadServices, openService } from "../platform/endpoints/load-services";
import type { Services } from "../platform/services";
import { findProject } from "../team/projects";
import { openLiveCalls, settleLiveCalls } from "./live-calls";

export interface ServiceTest {
  /** Null when it answered, and every path found something. */
  problem: string | null;
  answer: string | null;
}

const task = "Say hello.";
/** Someone is waiting at the form. */
const longestSeconds = 60;

/** Sends one real request, with "test" for each variable. The form need not have been saved. */
export async function testService(
  services: Services,
  actor: Actor,
  { saved: name, ...input }: ServiceInput & { saved?: string },
): Promise<ServiceTest> {
  requireRole(actor, "admin", "test services");
  const { database, vault } = services;
  const saved = name === undefined ? null : findService(await loadServices(database.prisma, vault), name);
  const { http, ...setting } = readServiceInput(input, saved);
  const timeoutSeconds = Math.min(http.timeoutSeconds ?? longestSeconds, longestSeconds);
  const service = openService({ ...setting, http: { ...http, timeoutSeconds } });
  const named = service.info.takes?.filter((part) => !["system", "context", "tools"].includes(part)) ?? [];
  const variables = Object.fromEntries(named.map((variable) => [variable, "test"]));
  const request = {
    messages: [{ role: "user" as const, content: task }],
    maxOutputTokens: 1,
    work: { task, context: [], variables, isConversation: false },
  };
  try {
    const {
      text,
      rawUsage: usage,
      context,
      transcript,
    } = await callBooked(services, actor, service, request);
    const found = { usage, context, transcript };
    const lost = (["usage", "context", "transcript"] as const).find((part) => http[part] && !found[part]);
    const problem = lost ? `It answered, but its reply has no ${lost} at "${http[lost]}".` : null;
    return { problem, answer: excerpt(text, 200) };
  } catch (error) {
    if (error instanceof ModelError) return { problem: error.message, answer: null };
    throw error;
  }
}

/** One try, which the first project's ledger and budget count as a trial. */
async function callBooked(
  services: Services,
  actor: Actor,
  service: Model,
  request: ChatRequest,
): Promise<ChatReply> {
  const { database } = services;
  const priceOf = await loadPriceBook(services);
  const price = await priceOf(service.info);
  const call = {
    ...({ number: 1, draft: 1, role: "producer", stage: "produce", source: "client" } as const),
    model: service.info.id,
    price,
    worstCase: worstCaseOf(request, service.info, price),
  };
  const owner = { projectId: (await findProject(database.prisma)).id, personId: actor.id };
  const [booking] = await openLiveCalls(database, [{ ...call, ...owner, purpose: "trial" }]);
  if (booking?.type !== "booked")
    throw new InputError(
      booking?.type === "stop" ? booking.message : "The budget is held by calls under way. Try again.",
    );
  const context = { priceOf, clock: systemClock, signal: new AbortController().signal, state: { calls: [] } };
  const events = callOnce(context, service, request, call, undefined);
  for (;;) {
    const { done, value } = await events.next();
    if (done) return value;
    if (value.type === "call-ended") await settleLiveCalls(database, [{ id: booking.id, end: value.call }]);
  }
}
