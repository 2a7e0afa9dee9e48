import type { RunEvent } from "@crosscheck/core/run/run-event";
import type { RunSpec } from "@crosscheck/core/run/run-spec";

/** The rules take a while to load, and most commands have no transcript. */
export async function masked<Data>(data: Data): Promise<Data> {
  return (await import("./mask-secrets")).maskAll(data);
}

/**
 * A case with `messages` is masked whole, since its task, output and files repeat them. Doing so before it is
 * planned keeps the keys out of everything that is made from it.
 */
export async function maskCase<Given extends { messages?: unknown }>(given: Given): Promise<Given> {
  return given.messages ? masked(given) : given;
}

/** Likewise for a finished run, whose case may not have been masked and whose files were read from a disk. */
export async function maskRun<Run extends { spec: Pick<RunSpec, "given" | "messages">; events: RunEvent[] }>(
  run: Run,
): Promise<Run> {
  if (run.spec.given?.transcript || run.spec.messages) return masked(run);
  const events: RunEvent[] = [];
  for (const event of run.events) {
    const transcript = event.type === "drafted" && event.draft.transcript;
    events.push(
      transcript && transcript.length > 0
        ? { ...event, draft: { ...event.draft, transcript: await masked(transcript) } }
        : event,
    );
  }
  return { ...run, events };
}
