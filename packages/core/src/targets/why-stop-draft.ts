import { requestedPath } from "../case/plan";
import type { Said } from "../ledger/read-stream";
import { findLoop } from "../text/find-loop";
import { separateAnswer } from "../text/separate-answer";
import { mayStillBeThinking } from "../text/split-thinking";
import { isNeedless } from "../verifiers/complete/needless-loop";
import { streamingOf } from "../verifiers/streaming";
import type { Registry } from "../verifiers/verifier";
import type { Brief, DraftRequest } from "./target";

interface Watched {
  spec: Brief;
  verifiers: Registry;
  request: DraftRequest;
  /** Whether the producer is expected to think before it answers. */
  thinks: boolean;
}

/** Why to stop a reply: it has run far past what the producer was told, or goes round in a loop. In doubt, null. */
export function whyStopDraft({ spec, verifiers, request, thinks }: Watched, said: Said): string | null {
  const { plan } = spec;
  // A transform may make a good answer of any reply.
  if (spec.asIs || plan.transform !== undefined) return null;
  const { answer, thinking } = separateAnswer(said.text, spec);
  if (mayStillBeThinking(answer, Boolean(said.thinking || thinking), thinks)) return null;

  const turns = (spec.messages ?? []).flatMap((step) => (step.type === "message" ? step.text : []));
  // The first paragraph about a stopped draft speaks of repeating, and asks for none.
  const feedback = request.feedback.slice(request.previous?.stop === "runaway" && request.number > 1 ? 1 : 0);
  const prompts = [spec.system ?? "", ...turns, spec.task, ...feedback];
  const streaming = streamingOf(answer, prompts, spec.context, plan.checks);
  const told = streaming.checks.map((check) => ({
    ...check,
    traits: verifiers.find(({ id }) => id === check.verifier),
  }));
  if (!told.some(({ traits }) => traits?.failsCutDraft)) return null;

  // The reply is not what is measured where a file is, nor when it is said on the way to one of the case's tools.
  const isMeasured = requestedPath(plan) === null && !spec.tools;
  const overrun = told.find(({ traits, options }) => isMeasured && traits?.overruns?.(streaming, options));
  if (overrun) return `it ran far past what was asked (${overrun.asked})`;
  const loop = findLoop(streaming.soFar.text);
  return loop && isNeedless(loop, streaming, verifiers) ? "it kept repeating itself" : null;
}
