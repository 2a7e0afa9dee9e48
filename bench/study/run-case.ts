import type { Case } from "@crosscheck/core";
import { totalsOf } from "@crosscheck/core/ledger/totals";
import type { OpenModel } from "@crosscheck/core/models/model";
import { runCase } from "@crosscheck/core/run/run-case";
import { makeRunSpec, type RunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import type { DraftState, RunState } from "@crosscheck/core/run/run-state";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";

/** Every task of the suite can be done in far fewer tokens than this. */
const settings = settingsSchema.parse({ maxOutputTokens: 400 });

/** The first draft and, if that was wrong, its repair. */
export async function produceDrafts(entry: Case, producer: string, open: OpenModel): Promise<DraftState[]> {
  const spending = { askTokenEstimate: true };
  const { drafts, fault } = await finish(
    makeRunSpec(entry, { producer, judge: null, settings, spending }, builtInVerifiers),
    open,
  );
  if (fault) throw new Error(fault.message);
  return drafts;
}

/** What judging each draft takes. The pipeline never judges one that it repairs, and so saves that much. */
export async function judgeTokens(
  entry: Case,
  drafts: DraftState[],
  judge: string,
  open: OpenModel,
): Promise<number[]> {
  const tokens: number[] = [];
  for (const { reply, files, stop } of drafts) {
    const given = {
      ...entry,
      output: reply,
      files: Object.fromEntries(files.map(({ path, content }) => [path, content])),
    };
    const spec = makeRunSpec(given, { producer: null, judge, settings }, builtInVerifiers);
    const pipelineFiles = files.flatMap(({ path, writtenBy }) => (writtenBy === "pipeline" ? [path] : []));
    const { calls, fault } = await finish(
      { ...spec, given: spec.given && { ...spec.given, stored: { stop, pipelineFiles } } },
      open,
    );
    if (fault?.cause === "unreachable") throw new Error(fault.message);
    const { inputTokens, outputTokens } = totalsOf(calls);
    tokens.push(inputTokens + outputTokens);
  }
  return tokens;
}

async function finish(spec: RunSpec, openModel: OpenModel): Promise<RunState> {
  return (await runCase(spec, { verifiers: builtInVerifiers, openModel })).state;
}
