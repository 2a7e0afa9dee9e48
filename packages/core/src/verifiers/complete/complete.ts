import { z } from "zod";
import { requestedPath } from "../../case/plan";
import { findLoop } from "../../text/find-loop";
import { streamingOf } from "../streaming";
import type { Evidence, Observation, Verifier } from "../verifier";
import { isNeedless } from "./needless-loop";
import { findPrintedCall, isCallInCode } from "./printed-call";

const options = z.strictObject({});

const failures = {
  length: {
    observed: "cut off",
    message: "The answer was cut off at the output limit",
    repair: "Your answer was cut off at the output limit. Write it again, shorter, so that it ends properly.",
  },
  "tool-limit": {
    observed: "cut off",
    message: "The model was still calling tools when it reached the limit",
    repair: "You reached the limit of tool calls. Write each file once, then reply without calling a tool.",
  },
  loop: {
    observed: "cut off",
    message: "The answer breaks off in the middle of a loop",
    repair: "Your answer broke off in a loop. Write it again, say each thing once, and then stop.",
  },
  thinking: {
    observed: "thinking only",
    message: "The model thought but gave no answer",
    repair: "You gave only thinking and no answer. Think briefly, then write the answer itself.",
  },
  call: {
    observed: "tool call",
    message: "The model wrote a tool call as text, and gave no answer after it",
    repair: "You wrote a tool call as text, and no tool was run. Write the answer itself.",
  },
  empty: {
    observed: "empty",
    message: "The answer is empty",
    repair: "Your answer was empty. Write the answer that the task asks for.",
  },
};

export const complete: Verifier<z.output<typeof options>> = {
  id: "complete",
  title: "Complete answer",
  summary: "The answer is not empty, cut off, thinking alone or a tool call that was never made.",
  options,
  standing: true,
  failsCutDraft: true,
  withoutDeliverable: true,
  failure: "Empty or cut off",
  describe: () => "a complete answer",
  verify: async (evidence) => ({ findings: [await inspect(evidence)] }),
};

export function describeStop({ stopReason = "it ran away" }: Pick<Evidence, "stopReason">): string {
  return `The draft was stopped because ${stopReason}`;
}

async function inspect(evidence: Evidence): Promise<Observation> {
  const { reply, stop, thinking } = evidence;
  const failed = (failure: (typeof failures)["empty"]): Observation => ({
    ...failure,
    status: "failed",
    expected: "complete",
    measured: failure.observed,
    file: null,
  });
  if (stop === "runaway") {
    const message = describeStop(evidence);
    const repair = `${message}. Write it again, give only what was asked, and then stop.`;
    return failed({ observed: "stopped", message, repair });
  }
  const answered = hasContent(reply.text) || endsInCall(evidence) || (await deliveredFile(evidence));
  if (!answered && hasContent(thinking)) return failed(failures.thinking);
  if (stop === "length" || stop === "tool-limit") {
    const end = reply.text.trimEnd().length;
    const lastLine = reply.text.lastIndexOf("\n", end - 1) + 1;
    return { ...failed(failures[stop]), range: end > 0 ? [Math.max(lastLine, end - 80), end] : null };
  }
  if (!answered) return failed(failures.empty);
  if (breaksOffInLoop(evidence)) return failed(failures.loop);
  const call = findPrintedCall(reply.text);
  if (call && !wantsCall(evidence, reply.text.slice(...call)))
    return { ...failed(failures.call), range: call };
  return {
    status: "passed",
    expected: "complete",
    observed: "complete",
    measured: "complete",
    message: stop === null ? "The answer is not empty" : "The answer is not empty and was not cut off",
    file: null,
  };
}

/** An output made elsewhere does not say that it ran to its limit, but a loop that ends in mid-sentence shows it. */
function breaksOffInLoop({ reply, task, system, context, transcript, checks, verifiers }: Evidence): boolean {
  const loop = findLoop(reply.text);
  if (!loop) return false;
  const { text, passage } = loop;
  const isAtBreak =
    /[.!?。！？\n][\s"”’)*]*$/.test(text.slice(-4)) || passage[text.length % passage.length] === "\n";
  if (isAtBreak || !/[\p{P}\n]/u.test(passage)) return false;
  const turns = (transcript ?? []).flatMap((step) =>
    step.type === "message" && step.role !== "assistant" ? step.text : [],
  );
  return isNeedless(
    loop,
    streamingOf(reply.text, [system ?? "", task, ...turns], context, checks),
    verifiers,
  );
}

const speaksOfCalls =
  /\b(?:tool|function|api)[ _-]?(?:call|invocation|use\b)|\b(?:which|what) (?:tool|function)\b|json-?rpc|\baction input\b/i;
const speaksOfCode =
  /\b(?:code|python|javascript|function|method|call|snippet|script|syntax|expression|library|sdk|api)s?\b|\w\(/i;

/** The call is the answer where the prompt asks for one or shows its form, or a check is about it. */
function wantsCall({ task, system, checks }: Evidence, call: string): boolean {
  const prompt = `${system ?? ""}\n${task}`;
  const head = call.slice(0, 300);
  const mark = /^[<[][^\s"{]{4,30}?[>\]=]/.exec(head)?.[0];
  const key = /"(arguments|parameters|args|params|\w*input)"/.exec(head)?.[1];
  const name = /(?:"(?:\w*name|tool|function|action)": ?"|=|^\[?(?=[\w.]+\())([\w.-]+)/.exec(head)?.[1];
  return (
    speaksOfCalls.test(prompt) ||
    (mark !== undefined && prompt.includes(mark)) ||
    (key !== undefined && /json/i.test(prompt) && prompt.includes(key)) ||
    (isCallInCode(call) && speaksOfCode.test(prompt)) ||
    checks.some(({ options: { unit: _, per: __, ...options } }) => {
      const written = JSON.stringify(Object.values(options));
      return (
        (name !== undefined && written.split(/[^\w.-]+/).includes(name)) ||
        (key !== undefined && written.includes(`"${key}"`))
      );
    })
  );
}

function endsInCall({ transcript }: Evidence): boolean {
  const steps = transcript ?? [];
  const asked = steps.findLastIndex((step) => step.type === "message" && step.role === "user");
  return steps.slice(asked + 1).some((step) => step.type === "tool" && step.isAnswer);
}

async function deliveredFile({ deliverablePath, checks, workspace }: Evidence): Promise<boolean> {
  if (deliverablePath === null) return false;
  const file = await workspace?.read(String(requestedPath({ checks })));
  if (!file || file.origin === "earlier") return false;
  return file.text === null ? file.size > 0 : hasContent(file.text);
}

/** Zero-width characters are not white space to `trim`, and show as nothing all the same. */
function hasContent(text: string): boolean {
  return /[^\s\u200B-\u200F\u2060]/.test(text);
}
