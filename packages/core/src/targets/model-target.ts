import { toldPath } from "../case/plan";
import { readTools } from "../case/tools";
import type { Transcript } from "../case/transcript";
import type { Calling } from "../ledger/call-events";
import { callModel } from "../ledger/call-model";
import type { Watch } from "../ledger/read-stream";
import type { ChatReply, Model, OpenModel } from "../models/model";
import { ModelError } from "../models/model-error";
import { producerSettingsOf } from "../models/producer-settings";
import { unfence } from "../text/fence";
import { separateAnswer } from "../text/separate-answer";
import { keptRaw } from "../verifiers/check-subject";
import { askEstimate } from "./ask-estimate";
import { cannedResult, requireTools, writesFiles } from "./case-tools";
import type { Draft } from "./draft";
import { DraftFiles, filesOf, writeFileTool } from "./draft-files";
import { carriedSteps, producerMessages } from "./producer-messages";
import { producerLimits, reasoningFault } from "./reasoning-room";
import type { Brief, DraftRequest, Target, TargetContext } from "./target";
import { whyStopDraft } from "./why-stop-draft";

/** The most replies that one draft may take. A model that is still calling tools then is cut off. */
const maxTurns = 8;

export function modelTarget(id: string | null): Target {
  let model: Model | undefined;
  const opened = async (open: OpenModel, signal: AbortSignal): Promise<Model> => {
    if (id === null) throw new Error("the run names no producer");
    model ??= await open(id, signal);
    return model;
  };
  return {
    ready: false,
    revises: true,
    identify: async (open, signal) => (id === null ? null : (await opened(open, signal)).info),
    async *draft(request, context) {
      return yield* produceDraft(context, await opened(context.openModel, context.signal), request);
    },
    files: (draft, { workspace }) => filesOf(draft, workspace),
    async restore({ files }, { workspace }) {
      for (const { path, content } of files) await workspace.write(path, content);
    },
  };
}

async function* produceDraft(context: TargetContext, producer: Model, asked: DraftRequest): Calling<Draft> {
  const { spec } = context;
  const { number, stage, previous } = asked;
  const own = readTools(spec.tools);
  const { toolChoice, ...settings } = producerSettingsOf(spec.settings);
  requireTools(producer, own, toolChoice);
  const hasTools = producer.info.tools && writesFiles(spec, own);
  const tools = [...own.map(({ definition }) => definition), ...(hasTools ? [writeFileTool] : [])];
  const opening = producerMessages(spec, hasTools, asked, context.verifiers);
  const messages = [...opening];
  const files = new DraftFiles(context.workspace, previous?.files ?? []);
  const transcript: Transcript = previous
    ? [
        ...(carriedSteps(spec, previous) ?? [{ type: "gap", reason: "The drafts before this one" }]),
        { type: "message", role: "user", text: opening.at(-1)?.content ?? "" },
      ]
    : [];
  const turns: (ChatReply & { raw: string })[] = [];
  let stop: Draft["stop"] = "tool-limit";
  const thinks = producer.info.thinking && settings.reasoningEffort !== "none";
  const watch: Watch = (said) =>
    whyStopDraft({ spec, verifiers: context.verifiers, request: asked, thinks }, said);

  while (turns.length < maxTurns) {
    // A call that is forced every time would never leave room for an answer.
    const choosing = toolChoice && own.length > 0 && (turns.length === 0 || toolChoice === "none");
    const chosen = { ...settings, ...(choosing && { toolChoice }) };
    const request = {
      messages: [...messages],
      ...producerLimits(spec.settings, producer.info),
      ...(tools.length > 0 && { tools }),
      ...(Object.keys(chosen).length > 0 && { settings: chosen }),
    };
    let turn: (typeof turns)[number];
    try {
      turn = withoutWrapping(
        spec,
        yield* callModel(context, producer, { role: "producer", stage, draft: number }, request, watch),
      );
    } catch (error) {
      // Some servers tell that a model has no tools only by refusing them.
      const lacksTools = error instanceof ModelError && error.kind === "tools-rejected";
      if (!(lacksTools && hasTools && own.length === 0 && turns.length === 0)) throw error;
      return yield* produceDraft(context, withoutTools(producer), asked);
    }
    const fault = reasoningFault(producer.info.id, turn);
    if (fault) throw fault;
    turns.push(turn);
    const toolCalls = tools.length > 0 ? turn.toolCalls : [];
    messages.push({ role: "assistant", content: turn.text, toolCalls });
    const isLoneReply = turns.length === 1 && toolCalls.length === 0 && !(previous && spec.tools);
    if (turn.text && !isLoneReply) transcript.push({ type: "message", role: "assistant", text: turn.text });
    let isOver = toolCalls.length === 0 || turn.stop === "length";
    for (const call of toolCalls) {
      const isFile = own.length === 0 || (hasTools && call.name === writeFileTool.name);
      const result = isFile ? await files.answer(call) : cannedResult(own, call);
      const step = { type: "tool", name: call.name, arguments: call.arguments ?? null, result } as const;
      transcript.push(result ? step : { ...step, isAnswer: true });
      if (result) messages.push({ role: "tool", call, content: result.text });
      else isOver = true;
    }
    if (isOver) {
      stop = turn.stop;
      break;
    }
  }

  // What a model says on its way to one of the case's tools is no part of its answer.
  const answering = own.length > 0 ? turns.slice(-1) : turns;
  const reply = joined(answering.map(({ text }) => text));
  const path = toldPath(spec.plan);
  // A write that fails leaves no file, which the file verifier reports.
  if (!hasTools && path !== null) await files.save(path, unfence(reply), "pipeline");
  const usage: Draft["usage"] = {
    inputTokens: sum(turns.map((turn) => turn.usage.inputTokens)),
    outputTokens: sum(turns.map((turn) => turn.usage.outputTokens)),
  };
  const stopReason = turns.at(-1)?.stopReason;
  // A stopped draft has no count to hold an estimate against.
  if (spec.spending?.askTokenEstimate && !stopReason) {
    // Providers refuse tool calls in a request that offers no tools, so the files are shown as text.
    const content = joined([reply, ...(hasTools ? files.list().map((file) => file.content) : [])]);
    const conversation = [...opening, { role: "assistant", content } as const];
    usage.estimate = (yield* askEstimate(context, producer, number, conversation)) ?? undefined;
  }
  const thinking = joined(turns.map((turn) => turn.thinking));
  const raw = keptRaw(spec.plan, answering.flatMap(({ raw }) => raw || []).join("\n\n"));
  return {
    number,
    stage,
    reply,
    ...raw,
    thinking,
    stop,
    ...(stopReason && { stopReason }),
    usage,
    files: files.list(),
    transcript,
  };
}

function withoutTools(model: Model): Model {
  return {
    info: { ...model.info, tools: false },
    chat: model.chat.bind(model),
    admit: model.admit?.bind(model),
  };
}

function withoutWrapping(spec: Brief, reply: ChatReply): ChatReply & { raw: string } {
  const { answer, thinking } = separateAnswer(reply.text, spec);
  return { ...reply, raw: reply.text, text: answer, thinking: joined([reply.thinking, thinking]) };
}

function joined(parts: string[]): string {
  return parts.filter((part) => part.trim() !== "").join("\n\n");
}

function sum(counts: (number | null)[]): number | null {
  return counts.reduce((total, count) => (total === null || count === null ? null : total + count), 0);
}
