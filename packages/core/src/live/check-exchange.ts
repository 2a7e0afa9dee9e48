import type { CallEvent } from "../ledger/call-events";
import { draftRequest } from "../run/draft-request";
import { runCase } from "../run/run-case";
import type { Ending, RunEvent } from "../run/run-event";
import type { RunSpec } from "../run/run-spec";
import { foldEvents } from "../run/run-state";
import { adoptDraft } from "../targets/given-target";
import type { Registry } from "../verifiers/verifier";
import type { Exchange, Reply } from "./exchange";
import { failurePattern } from "./failure-pattern";
import { liveSpec } from "./live-spec";

/** An exchange that has been through the engine. */
export interface CheckedExchange {
  spec: RunSpec;
  /** All but the ending. */
  events: RunEvent[];
  /** Its `draft` is the better one: 1 for the first reply, 2 for a repair. */
  ending: Ending;
  /** The ledger's id of each draft's call. */
  callIds: string[];
  /** The same for failures of one check under one prompt. */
  pattern: string;
  /** What to ask of the model, as the user, after a first reply that failed. */
  repairRequest: string | null;
}

/** Verifies an exchange with no model. Throws an `InputError` for one that cannot be read. */
export async function checkExchange(exchange: Exchange, verifiers: Registry): Promise<CheckedExchange> {
  const spec = liveSpec(exchange, verifiers);
  const checked = await finish(spec, callEvents(exchange.model, exchange, 1), [exchange.call.id], verifiers);
  if (checked.ending.verdict !== "failed") return checked;
  const { feedback } = draftRequest(spec, foldEvents(checked.events), "repair");
  const closing = "Reply with the whole corrected answer alone, with no remarks about the changes.";
  return { ...checked, repairRequest: [...feedback, closing].join("\n\n") };
}

/** Verifies the reply to `repairRequest` as the second draft. Null for `answer` where that call gave none. */
export function checkRepair(
  { spec, events, callIds }: CheckedExchange,
  { answer, stop, call }: Omit<Reply, "answer"> & { answer: string | null },
  verifiers: Registry,
): Promise<CheckedExchange> {
  const history: RunEvent[] = [...events, ...callEvents(spec.producer ?? "", { call }, 2)];
  if (answer !== null) {
    const { inputTokens, outputTokens } = call.end.usage;
    const earlier = spec.given?.transcript?.slice(0, -1) ?? [];
    const draft = adoptDraft(
      {
        ...{ output: answer, files: null, usage: { inputTokens, outputTokens } },
        transcript: [...earlier, { type: "message", role: "assistant", text: answer }],
      },
      spec,
    );
    history.push({ type: "drafted", draft: { ...draft, number: 2, stage: "repair", stop } });
  }
  return finish(spec, history, [...callIds, call.id], verifiers);
}

/** An exchange of which only the call is kept, and why. */
export function unverifiedExchange(
  { model, call, tags }: Pick<Exchange, "model" | "call" | "tags">,
  reason: string,
  verifiers: Registry,
): CheckedExchange {
  const messages = [{ role: "user", content: "(not stored)" }];
  const spec = liveSpec({ model, call, tags, messages, answer: "", stop: null }, verifiers);
  return {
    spec,
    events: callEvents(model, { call }, 1),
    ending: { verdict: "inconclusive", reason, cause: "unverified", draft: null },
    callIds: [call.id],
    pattern: "",
    repairRequest: null,
  };
}

async function finish(
  spec: RunSpec,
  history: RunEvent[],
  callIds: string[],
  verifiers: Registry,
): Promise<CheckedExchange> {
  const { events, state } = await runCase(spec, { verifiers, history });
  if (!state.ending) throw new Error("The engine stopped before a verdict");
  const delivered = state.drafts.find(({ number }) => number === state.ending?.draft);
  const failed = delivered?.verification?.findings.find(({ status }) => status === "failed");
  return {
    spec,
    events: [...history, ...events.slice(0, -1)],
    ending: state.ending,
    callIds,
    pattern: failurePattern(spec, failed && spec.plan.checks[failed.check]),
    repairRequest: null,
  };
}

function callEvents(model: string, { call }: Pick<Reply, "call">, number: number): CallEvent[] {
  const { price, source, end } = call;
  const stage = number === 1 ? "produce" : "repair";
  return [
    { type: "call-started", call: { number, draft: number, role: "producer", stage, model, price, source } },
    { type: "call-ended", call: { ...end, number } },
  ];
}
