import { join } from "node:path";
import { scaleOf } from "@crosscheck/core/batches/scale-of";
import type { OpenModel } from "@crosscheck/core/models/model";
import { presentRun } from "@crosscheck/core/run/present-run";
import type { Run } from "@crosscheck/core/run/run";
import { type FinishedAttempt, runCase } from "@crosscheck/core/run/run-case";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { labelPairOf } from "@crosscheck/core/verifiers/expected/compared";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
import { taskHash } from "@crosscheck/server/batches/task-hash";
import { withCommand } from "../checks/with-command";
import { diskWorkspace } from "../files/disk-workspace";
import { inScratchFolder, makeFolder } from "../files/folders";
import { maskGiven } from "../local/mask-transcripts";
import type { Local } from "../local/open-local";
import type { ModelTurns } from "./model-turns";
import type { Job } from "./plan-jobs";
import type { Finished } from "./suite-report";

interface Setting {
  local: Local;
  turns: ModelTurns;
  command: string | undefined;
  known: Registry;
  /** Under which each run keeps its files. Null keeps none. */
  folder: string | null;
}

export async function runJob(job: Job, setting: Setting): Promise<Finished & { run: Run }> {
  const { caseId, position, repeat } = job;
  const { recorder, rubric, environment } = setting.local;
  const spec = await maskGiven({ ...job.spec, rubric: rubric ?? job.spec.rubric });
  const [began, reached] = [Date.now(), !environment.signal.aborted];
  const name = `${job.number}-${caseId.replace(/[^\w-]+/g, "-").slice(0, 60)}`;
  const folder = spec.given ? null : setting.folder && join(setting.folder, name);
  let waited = 0;
  const openModel = setting.turns.opener((milliseconds) => {
    waited += milliseconds;
  });
  const { events, state } = await (folder === null && setting.command !== undefined && reached
    ? inScratchFolder(spec.given?.files ?? {}, (scratch) => runIn(scratch, spec, setting, openModel))
    : runIn(folder, spec, setting, openModel));
  const durationMs = Math.max(0, Date.now() - began - waited);

  const url = reached
    ? await recorder?.record({ caseId, place: { position, repeat }, spec, events })
    : undefined;
  const shown = presentRun({ id: caseId, caseId }, spec, state);
  const files = shown.files.map((file) => (folder ? { ...file, realPath: join(folder, file.path) } : file));
  const { producer, variant, verdict, score, reason, cause, caveat, findings, calls } = shown;
  const problems = findings.flatMap(({ status, message }) => (status === "passed" ? [] : [message]));
  const result = {
    ...{
      caseId,
      producer,
      variant,
      repeat,
      verdict,
      cancelled: verdict === null,
      score,
      scale: scaleOf(spec),
    },
    taskHash: taskHash(job.spec),
    firstPassed: verdict && verdict === "passed" && shown.draft === 1,
    ...{ reason, cause, caveat, problems, durationMs, url: url ?? null },
  };
  const run = { ...shown, files, repeat, url };
  return { result, calls, run, labels: findings.map(labelPairOf).find(Boolean) };
}

function runIn(
  folder: string | null,
  spec: RunSpec,
  { local, command, known }: Setting,
  openModel: OpenModel,
): Promise<FinishedAttempt> {
  const { verifiers } = withCommand(
    { task: spec.task },
    command,
    {
      inFolder: (use) => makeFolder(folder ?? ".").then(() => use(folder ?? ".")),
      signal: local.environment.signal,
    },
    known,
  );
  const workspace = folder === null ? undefined : diskWorkspace(folder);
  return runCase(spec, { ...local.environment, workspace, verifiers, openModel });
}
