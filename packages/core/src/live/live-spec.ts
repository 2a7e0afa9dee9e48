import type { Plan } from "../case/plan";
import type { Transcript } from "../case/transcript";
import { InputError } from "../input-error";
import { alreadyBooked } from "../ledger/spending";
import { limits } from "../limits";
import { makePlan } from "../planner/make-plan";
import { makeRunSpec, type RunSpec, settingsSchema } from "../run/run-spec";
import type { Registry } from "../verifiers/verifier";
import { openDoubtful, retrievedMaterial } from "./doubtful-demands";
import { type Exchange, readRequest } from "./exchange";

const settings = settingsSchema.parse({});

/** A tool by such a name makes something, and what was asked may be meant for that and not for the reply. */
const makes =
  /(?:^|_)(?:write|edit|create|send|save|post|add|insert|update|patch|append|draft|publish|bash|shell|exec|execute|run)(?:_|$)/;

/** Plans an exchange by its system prompt, its last user message and its JSON mode. Throws an `InputError`. */
export function liveSpec(exchange: Exchange, verifiers: Registry): RunSpec {
  const { model, tags, json } = exchange;
  const steps = readRequest(exchange.messages);
  const last = steps.at(-1);
  // A request that ends in the assistant's words has the model go on from them.
  const begun = last?.type === "message" && last.role === "assistant" && steps.pop() ? last.text : "";
  const output = exchange.answer.startsWith(begun) ? exchange.answer : begun + exchange.answer;
  if (output.length > limits.output) throw new InputError("The answer is longer than an output may be.");
  const said = (role: string): string[] =>
    steps.flatMap((step) => (step.type === "message" && step.role === role ? step.text : []));
  const task = (said("user").at(-1) ?? "(no text)").slice(0, limits.task);
  const system = said("system").join("\n\n").slice(0, limits.task);
  const material = { task: [], system: retrievedMaterial(system) };
  const spec = makeRunSpec(
    { task, system, output, tags, messages: steps, material, conversation: conversationOf(steps) },
    { producer: model, judge: null, settings },
    verifiers,
  );
  const hasTools = steps.some(({ type }) => type === "tool");
  const plan = openDoubtful(
    spec.plan,
    { task, system, output, isJson: json !== undefined, hasTools },
    verifiers,
  );
  // A classifier is often given room for its label and no more.
  const stop = exchange.stop && /^\s*[\p{sc=Latin}\d_]{1,20}$/u.test(output) ? "finished" : exchange.stop;
  const { inputTokens, outputTokens } = exchange.call.end.usage;
  return alreadyBooked({
    ...spec,
    plan: json ? withJson(plan, json.schema, verifiers) : plan,
    given: spec.given && {
      ...spec.given,
      usage: { inputTokens, outputTokens },
      stored: { stop, pipelineFiles: [] },
    },
  });
}

/** Only a lone request is a piece of work. Under a system prompt, to decline or to leave a blank may be right. */
function conversationOf(steps: Transcript): Plan["conversation"] {
  const turn = steps.slice(
    steps.findLastIndex((step) => step.type === "message" && step.role === "user") + 1,
  );
  const isMaking = turn.some(
    (step) =>
      step.type === "tool" && makes.test(step.name.replace(/(?<=[a-z])(?=[A-Z])|\W/g, "_").toLowerCase()),
  );
  if (isMaking) return "agent";
  return steps.length > 1 ? "chat" : undefined;
}

/** A schema that cannot be checked whole stays an open demand, so that it earns no pass. */
function withJson(plan: Plan, schema: unknown, verifiers: Registry): Plan {
  const check = { verifier: "json", options: { fence: false, ...(!!schema && { schema }) }, tell: true };
  try {
    const { checks } = makePlan({ task: "", readDemands: false, checks: [check] }, verifiers);
    const place = ({ verifier }: { verifier: string }): number =>
      verifiers.findIndex(({ id }) => id === verifier);
    const added = checks.filter(({ origin }) => origin === "user");
    return { ...plan, checks: [...added, ...plan.checks].sort((a, b) => place(a) - place(b)) };
  } catch (error) {
    if (!(error instanceof InputError) || !schema) throw error;
    const open = { text: "the request's JSON Schema", range: [0, 0] as [number, number], checkedBy: null };
    return withJson({ ...plan, demands: [...(plan.demands ?? []), open] }, undefined, verifiers);
  }
}
