import { ownChecks } from "@crosscheck/core/case/plan";
import type { Transcript } from "@crosscheck/core/case/transcript";
import type { Run } from "@crosscheck/core/run/run";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { commandId } from "@crosscheck/core/verifiers/command/command-id";

const loadMasks = () => import("@crosscheck/providers/secrets/mask-secrets");

/** The last transcript's steps by their JSON, since each turn of a log repeats the turns before it. */
let remembered = new Map<string, Transcript>();

/** A run with no keys or tokens in its given transcript, so that none reaches a judge, a server or a report. */
export async function maskGiven(spec: RunSpec): Promise<RunSpec> {
  const { given, plan } = spec;
  if (!given?.transcript) return spec;
  const { maskSecrets, maskAll } = await loadMasks();
  const masked = new Map<string, Transcript>();
  const transcript: Transcript = [];
  for (const step of given.transcript) {
    const key = JSON.stringify(step);
    const steps = remembered.get(key) ?? (await maskAll([step]));
    masked.set(key, steps);
    transcript.push(...steps);
  }
  remembered = masked;
  // A check must see the reply as it is: it may be there to find a leaked key.
  const isMeasured = ownChecks(plan).some(
    ({ verifier }) =>
      verifier !== commandId && !builtInVerifiers.find(({ id }) => id === verifier)?.withoutDeliverable,
  );
  // Demands point into the prompt by position.
  const mask = (text: string): string | Promise<string> => (plan.demands?.length ? text : maskSecrets(text));
  return {
    ...spec,
    task: await mask(spec.task),
    system: spec.system && (await mask(spec.system)),
    given: { ...given, transcript, output: isMeasured ? given.output : await maskSecrets(given.output) },
  };
}

/** A run fit to print. A producer's transcript holds its prompt and what it wrote. */
export async function maskShown<Shown extends Pick<Run, "transcript">>(run: Shown): Promise<Shown> {
  if (!run.transcript) return run;
  return { ...run, transcript: await (await loadMasks()).maskAll(run.transcript) };
}
