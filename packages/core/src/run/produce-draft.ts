import { toldPath } from "../case/plan";
import { workspacePath } from "../case/workspace-path";
import type { ChatReply, Model } from "../models/model";
import { ModelError } from "../models/model-error";
import { unfence } from "../text/fence";
import { separateAnswer } from "../text/separate-answer";
import { askEstimate } from "./ask-estimate";
import { callModel } from "./call-model";
import { DraftFiles, writeFileTool } from "./draft-files";
import { producerMessages } from "./producer-messages";
import { producerLimits, reasoningFault } from "./reasoning-room";
import type { StepContext } from "./run-environment";
import type { Draft, PipelineEvent, ProducerStage } from "./run-event";
import type { GivenOutput, RunSpec } from "./run-spec";
import { latestDraft } from "./run-state";

/** The most replies that one draft may take. A model that is still calling tools then is cut off. */
const maxTurns = 8;

export async function* produceDraft(
  context: StepContext,
  producer: Model,
  stage: ProducerStage,
): AsyncGenerator<PipelineEvent, void> {
  const { spec } = context;
  const number = context.state.drafts.length + 1;
  const hasTools = producer.info.tools && !spec.asIs;
  const opening = producerMessages(spec, hasTools, context.state);
  const messages = [...opening];
  const files = new DraftFiles(context.workspace, latestDraft(context.state)?.files ?? []);
  const turns: ChatReply[] = [];
  let stop: Draft["stop"] = "tool-limit";

  while (turns.length < maxTurns) {
    const request = {
      messages: [...messages],
      ...producerLimits(spec.settings, producer.info),
      ...(hasTools && { tools: [writeFileTool] }),
    };
    let turn: ChatReply;
    try {
      turn = withoutWrapping(
        spec,
        yield* callModel(context, producer, { role: "producer", stage, draft: number }, request),
      );
    } catch (error) {
      // Some servers tell that a model has no tools only by refusing them.
      if (!(hasTools && turns.length === 0 && error instanceof ModelError && error.kind === "tools-rejected"))
        throw error;
      return yield* produceDraft(context, withoutTools(producer), stage);
    }
    const fault = reasoningFault(producer.info.id, turn);
    if (fault) return yield { type: "faulted", fault };
    turns.push(turn);
    const toolCalls = hasTools ? turn.toolCalls : [];
    messages.push({ role: "assistant", content: turn.text, toolCalls });
    for (const call of toolCalls) messages.push({ role: "tool", call, content: await files.answer(call) });
    if (toolCalls.length === 0 || turn.stop === "length") {
      stop = turn.stop;
      break;
    }
  }

  const reply = joined(turns.map(({ text }) => text));
  const path = toldPath(spec.plan);
  // A write that fails leaves no file, which the file verifier reports.
  if (!hasTools && path !== null) await files.save(path, unfence(reply), "pipeline");
  const usage: Draft["usage"] = {
    inputTokens: sum(turns.map((turn) => turn.usage.inputTokens)),
    outputTokens: sum(turns.map((turn) => turn.usage.outputTokens)),
  };
  if (spec.spending?.askTokenEstimate) {
    // Providers refuse tool calls in a request that offers no tools, so the files are shown as text.
    const content = joined([reply, ...(hasTools ? files.list().map((file) => file.content) : [])]);
    const conversation = [...opening, { role: "assistant", content } as const];
    usage.estimate = (yield* askEstimate(context, producer, number, conversation)) ?? undefined;
  }
  const thinking = joined(turns.map((turn) => turn.thinking));
  yield { type: "drafted", draft: { number, stage, reply, thinking, stop, usage, files: files.list() } };
}

/** An output made elsewhere, as a first draft. */
export function adoptDraft({ output, files, usage, stored }: GivenOutput, spec: RunSpec): Draft {
  const { answer, thinking } = separateAnswer(output, spec);
  return {
    number: 1,
    stage: "given",
    reply: answer,
    thinking,
    stop: stored?.stop ?? null,
    usage,
    files: Object.entries(files ?? {}).map(([path, content]) => ({
      path: workspacePath(path),
      content,
      writtenBy: !stored ? "outside" : stored.pipelineFiles.includes(path) ? "pipeline" : "model",
    })),
  };
}

function withoutTools(model: Model): Model {
  return {
    info: { ...model.info, tools: false },
    chat: model.chat.bind(model),
    admit: model.admit?.bind(model),
  };
}

function withoutWrapping(spec: RunSpec, reply: ChatReply): ChatReply {
  const { answer, thinking } = separateAnswer(reply.text, spec);
  return { ...reply, text: answer, thinking: joined([reply.thinking, thinking]) };
}

function joined(parts: string[]): string {
  return parts.filter((part) => part.trim() !== "").join("\n\n");
}

function sum(counts: (number | null)[]): number | null {
  return counts.reduce((total, count) => (total === null || count === null ? null : total + count), 0);
}
