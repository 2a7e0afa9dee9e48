import type { Transcript } from "@crosscheck/core/case/transcript";
import type { Agent } from "@crosscheck/core/input/transcripts/turn";
import { limits } from "@crosscheck/core/limits";
import { modelIdSchema } from "@crosscheck/core/models/model";
import { runCase } from "@crosscheck/core/run/run-case";
import { makeRunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import { checkTranscriptClaims } from "@crosscheck/core/verifiers/agent-claims/check-transcript-claims";
import { builtInVerifiers as verifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { maskAll } from "@crosscheck/providers/secrets/mask-secrets";
import type { RecordedRun } from "@crosscheck/server/recordings/recorded-run";
import type { ScannedTurn } from "./scan-logs";

const vendors: [vendor: string, names: RegExp][] = [
  ["anthropic", /^claude-/],
  ["openai", /^(?:gpt-(?!oss)|o\d)/],
  ["google", /^gemini-/],
];

/** A log names a model without its provider. One that is not known goes under the agent's name. */
export function modelOf(agent: Agent, name: string | null): string {
  const provider = vendors.find(([, names]) => names.test(name ?? ""))?.[0] ?? agent;
  return modelIdSchema.safeParse(`${provider}/${name || "unnamed"}`).data ?? `${agent}/unnamed`;
}

/** A turn that ends in a report, masked and verified. It has no usage, since its calls are booked by themselves. */
export async function runOfTurn(turn: ScannedTurn): Promise<Pick<RecordedRun, "spec" | "events">> {
  const given = await maskAll({ task: turn.task, output: turn.report, messages: stepsToKeep(turn) });
  const producer = modelOf(turn.agent, turn.model);
  const choices = { producer, judge: null, settings: settingsSchema.parse({}) };
  const task = given.task?.trim().slice(0, limits.task) || "(The log holds no request.)";
  const spec = makeRunSpec({ ...given, task, conversation: true }, choices, verifiers);
  return { spec, events: (await runCase(spec, { verifiers })).events };
}

/** Each turn would otherwise store its whole session again. Earlier turns stay where a claim depends on them. */
function stepsToKeep({ transcript, report, claims }: ScannedTurn): Transcript {
  const start = transcript.findLastIndex((step) => step.type === "message" && step.role === "user");
  if (start <= 0) return transcript;
  const own: Transcript = [
    { type: "gap", reason: "Earlier turns are left out." },
    ...transcript.slice(start),
  ];
  const rulings = (all: typeof claims): string =>
    all.map(({ standing, evidence }) => standing + evidence).join();
  return rulings(checkTranscriptClaims({ report: report ?? "", transcript: own })) === rulings(claims)
    ? own
    : transcript;
}
