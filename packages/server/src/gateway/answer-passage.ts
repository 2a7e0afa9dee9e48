import type { ServerResponse } from "node:http";
import { addUsage } from "@crosscheck/providers/passthrough/add-usage";
import { editJson } from "@crosscheck/providers/passthrough/edit-json";
import { callWriter } from "../ledger/call-writer";
import { checkLive, checkLiveRepair, type LiveExchange } from "../live/check-live";
import { liveRunsStored, submitLiveRun } from "../live/submit-live-run";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { finishReply, type Relayed } from "./client";
import { type MadeCall, makeCall } from "./make-call";
import type { Passage } from "./read-passage";
import { NoReply } from "./relay";

/** Makes the call and answers the client, as the passage's mode has it. */
export async function answerPassage(
  services: Services,
  passage: Passage,
  response: ServerResponse,
  signal: AbortSignal,
): Promise<void> {
  const { format, fields, mode, model, owner } = passage;
  const prompt = mode === "record" ? null : format.answers?.prompt(fields);
  const enforces = prompt && mode === "enforce";
  const first = await makeCall(services, passage, {
    stage: "produce",
    keepsAnswer: !!prompt,
    signal,
    client: enforces ? undefined : response,
  });
  const { reply, answer, call } = first;
  if (reply instanceof NoReply) throw reply;
  if (!prompt || !answer) return finishReply(response, reply);

  const runId = call.id;
  const headers = { "x-crosscheck-run": runId };
  const messages = [...prompt.messages, ...answer.steps];
  const exchange = {
    ...owner,
    ...prompt,
    runId,
    model,
    messages,
    answer: answer.text,
    stop: answer.stop,
    call,
  };
  try {
    if (!enforces) {
      finishReply(response, reply, headers);
      return submitLiveRun(services, exchange, first.settled);
    }
    const { better, verdict } = await enforce(services, passage, { ...first, reply }, exchange, signal).catch(
      (error) => {
        services.onError(error);
        return { better: reply, verdict: "inconclusive" };
      },
    );
    finishReply(response, better, { ...headers, "x-crosscheck-verdict": verdict });
  } finally {
    void liveRunsStored(services, runId).then(() => callWriter(services).forget(runId));
  }
}

/** Both calls are made as the client asked, so either reply can go out as the provider framed it. */
async function enforce(
  services: Services,
  passage: Passage,
  first: MadeCall & { reply: Relayed },
  exchange: LiveExchange,
  signal: AbortSignal,
): Promise<{ better: Relayed; verdict: string }> {
  const checked = await checkLive(services, exchange);
  const second =
    checked.repairRequest &&
    (await repair(services, passage, exchange.answer, checked.repairRequest, signal));
  if (!second) {
    submitLiveRun(services, checked, first.settled);
    return { better: first.reply, verdict: checked.ending.verdict ?? "inconclusive" };
  }
  const { reply, answer, call } = second;
  const run = await checkLiveRepair(services, checked, {
    answer: answer?.text ?? null,
    stop: answer?.stop ?? null,
    call,
  });
  submitLiveRun(
    services,
    run,
    first.settled.then((isSettled) => isSettled && second.settled),
  );
  const [better, own, other] =
    run.ending.draft === 2 && !(reply instanceof NoReply)
      ? [reply, call, first.call]
      : [first.reply, first.call, call];
  const frames = addUsage(passage.format, better.frames, own.end.rawUsage, other.end.rawUsage);
  return { better: { ...better, frames }, verdict: run.ending.verdict ?? "inconclusive" };
}

/** Null where no second call is made. */
async function repair(
  services: Services,
  passage: Passage,
  answer: string,
  words: string,
  signal: AbortSignal,
): Promise<MadeCall | null> {
  const edit = passage.format.answers?.followUp(passage.fields, answer, words);
  if (!edit) return null;
  // With the first call's, a provider would repeat its first reply.
  const { "idempotency-key": _, ...headers } = passage.request.headers;
  const request = { ...passage.request, headers, body: editJson(passage.request.body, edit) };
  return makeCall(services, { ...passage, request }, { stage: "repair", keepsAnswer: true, signal }).catch(
    (error) => {
      if (!(error instanceof Refusal || signal.aborted)) services.onError(error);
      return null;
    },
  );
}
