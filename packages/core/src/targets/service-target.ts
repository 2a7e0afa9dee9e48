import { readMessages } from "../case/read-messages";
import type { Transcript } from "../case/transcript";
import { callModel } from "../ledger/call-model";
import type { Message, Model, OpenModel } from "../models/model";
import { fence } from "../text/fence";
import { separateAnswer } from "../text/separate-answer";
import { keptRaw } from "../verifiers/check-subject";
import { ownReply } from "./draft";
import { namesFor, serviceRefusal } from "./service-parts";
import { stepMessages } from "./step-messages";
import { type Brief, type DraftRequest, type Target, TargetError } from "./target";
import { promptSteps } from "./whole-transcript";

/** An HTTP service or a command. It has a prompt of its own, so nothing is added to the task of a first draft. */
export function serviceTarget(id: string): Target {
  let service: Model | undefined;
  const opened = async (open: OpenModel, signal: AbortSignal): Promise<Model> => {
    service ??= await open(id, signal);
    return service;
  };
  return {
    ready: false,
    revises: true,
    identify: async (open, signal) => (await opened(open, signal)).info,
    async *draft(request, context) {
      const { spec } = context;
      const { number, stage, feedback } = request;
      const model = await opened(context.openModel, context.signal);
      const takes = model.info.takes ?? [];
      const refusal = serviceRefusal(id, takes, spec);
      if (refusal) throw new TargetError("rejected", refusal);
      const hearsFeedback = namesFor("task", takes, spec).length > 0 || takes.includes("messages");
      if (feedback.length > 0 && !hearsFeedback)
        throw new TargetError("service-failed", `${id} is sent no {{task}} or {{messages}} to carry a note.`);
      const { task, messages } = asking(spec, request);
      const { system, tools } = spec;
      const fields = { task, system, context: spec.context.map(({ content }) => content).join("\n\n") };
      const named = (["task", "system", "context"] as const).flatMap((field) =>
        namesFor(field, takes, spec).flatMap((name) =>
          name !== field && fields[field] ? [[name, fields[field]]] : [],
        ),
      );
      const variables = { ...spec.variables, ...Object.fromEntries(named) };
      const reply = yield* callModel(
        context,
        model,
        { role: "producer", stage, draft: number },
        {
          messages,
          maxOutputTokens: spec.settings.maxOutputTokens,
          work: { task, system, context: spec.context, variables, tools, isConversation: !!spec.messages },
        },
      );
      const { answer, thinking } = separateAnswer(reply.text, spec);
      const { inputTokens, outputTokens } = reply.usage;
      const transcript = reply.transcript
        ? ownSteps(readMessages(reply.transcript), answer)
        : spec.messages && unseen(answer);
      return {
        ...{ number, stage, reply: answer, thinking, stop: null, files: [] },
        ...keptRaw(spec.plan, reply.text),
        usage: { inputTokens, outputTokens },
        ...(transcript && { transcript }),
        ...(reply.context && { context: reply.context }),
        ...(!hearsFeedback && { final: true }),
      };
    },
    files: () => null,
  };
}

/** A service keeps nothing between requests, so a repair brings the task and the earlier answer again. */
function asking(spec: Brief, { previous, feedback }: DraftRequest): { task: string; messages: Message[] } {
  const messages = stepMessages(promptSteps(spec));
  if (!previous && feedback.length === 0) return { task: spec.task, messages };
  const again = [...feedback, "Reply with the whole corrected answer alone."].join("\n\n");
  if (previous) messages.push({ role: "assistant", content: ownReply(previous) });
  const earlier = previous ? `Your earlier answer:\n${fence(ownReply(previous))}\n\n` : "";
  return {
    task: `${spec.task}\n\n${earlier}${again}`,
    messages: [...messages, { role: "user", content: again }],
  };
}

/** What follows the last request, which a service may repeat with all before it, ending in the answer. */
function ownSteps(steps: Transcript, answer: string): Transcript {
  const own = steps.slice(
    steps.findLastIndex((step) => step.type === "message" && step.role !== "assistant") + 1,
  );
  const last = own.at(-1);
  if (last?.type === "message" && last.text.trim() === answer.trim()) return own;
  if (answer.trim() !== "") return [...own, { type: "message", role: "assistant", text: answer }];
  return own.map((step) => (step.type === "tool" && !step.result ? { ...step, isAnswer: true } : step));
}

function unseen(answer: string): Transcript {
  return [
    { type: "gap", reason: "The service's own steps are not known." },
    { type: "message", role: "assistant", text: answer },
  ];
}
