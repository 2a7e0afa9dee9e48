import type { Transcript } from "@crosscheck/core/case/transcript";
import { runCase } from "@crosscheck/core/run/run-case";
import { makeRunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import { checkTranscriptClaims } from "@crosscheck/core/verifiers/agent-claims/check-transcript-claims";
import { builtInVerifiers as verifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { maskAll } from "@crosscheck/providers/secrets/mask-secrets";
import type { RecordedRun } from "@crosscheck/server/recordings/recorded-run";
import { caseOfTurn } from "./log-cases";
import { modelOf } from "./logged-calls";
import type { ScannedTurn } from "./scan-logs";

/** A turn that ends in a report, masked and verified. It has no usage, since its calls are booked by themselves. */
export async function runOfTurn(turn: ScannedTurn): Promise<Pick<RecordedRun, "spec" | "events">> {
  const given = await maskAll(caseOfTurn({ ...turn, transcript: stepsToKeep(turn) }));
  const producer = modelOf(turn.agent, turn.model);
  const choices = { producer, judge: null, settings: settingsSchema.parse({}) };
  const spec = makeRunSpec(given, choices, verifiers);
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
