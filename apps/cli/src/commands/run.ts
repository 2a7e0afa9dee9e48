import { join, resolve } from "node:path";
import { caseSchema } from "@crosscheck/core/case/case";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { onProducer } from "@crosscheck/core/run/on-producer";
import { presentRun } from "@crosscheck/core/run/present-run";
import { resultOf } from "@crosscheck/core/run/result";
import { runCase } from "@crosscheck/core/run/run-case";
import { makeRunSpec } from "@crosscheck/core/run/run-spec";
import { canonicalModelId } from "@crosscheck/providers/model-id";
import { withCommand } from "../checks/with-command";
import { exitCodeOf } from "../exit-codes";
import { diskWorkspace } from "../files/disk-workspace";
import { makeFolder, timeName } from "../files/folders";
import { readContext } from "../input/read-text";
import { cancelSignal } from "../local/cancel-signal";
import type { LocalOptions } from "../local/local-options";
import { maskShown } from "../local/mask-transcripts";
import { choicesOf, finishLocal, openLocal } from "../local/open-local";
import { prepareTargets, readTargets } from "../local/prepare-targets";
import { loadVerifiers } from "../own-verifiers/load-verifiers";
import { printable } from "../terminal/printable";
import { reportRun } from "../terminal/report-run";
import { showStages } from "../terminal/show-stages";

interface RunOptions extends LocalOptions {
  producer: string;
  context?: string[];
}

export async function run(task: string, options: RunOptions): Promise<void> {
  const id = timeName();
  const folder = resolve(options.workspace ?? join("crosscheck-out", id));
  const signal = cancelSignal();
  const inFolder = <T>(use: (folder: string) => Promise<T>): Promise<T> =>
    makeFolder(folder).then(() => use(folder));
  const asked = parseInput(caseSchema, {
    task,
    context: await readContext(options.context, options.encoding),
  });
  const known = await loadVerifiers(options.verifier);
  const { input, verifiers } = withCommand(asked, options.command, { inFolder, signal }, known);
  const producer = canonicalModelId(options.producer);
  const planned = makeRunSpec(input, { ...choicesOf(options), producer }, verifiers);
  const targets = await prepareTargets(await readTargets(options.targets, options.encoding), [producer]);
  const local = await openLocal(options, { producers: [producer], targets, verifiers, signal });
  const spec = { ...onProducer(planned, producer, targets), rubric: local.rubric ?? planned.rubric };
  if (options.workspace !== undefined) await makeFolder(folder);

  const stages = options.json && !process.stderr.isTTY ? undefined : await showStages(spec);
  const environment = {
    ...local.environment,
    workspace: diskWorkspace(folder),
    verifiers,
    onEvent: stages?.show,
  };
  const { events, state } = await runCase(spec, environment).finally(stages?.stop);

  const shown = presentRun({ id, caseId: null }, spec, state);
  const result = {
    ...shown,
    files: shown.files.map((file) => ({ ...file, realPath: join(folder, file.path) })),
    url: await local.recorder?.record({ caseId: null, spec, events }),
  };
  for (const { path } of state.drafts.at(-1)?.files ?? []) {
    if (!shown.files.some((file) => file.path === path))
      console.error(`Left by a draft that was not delivered: ${printable(join(folder, path))}`);
  }
  console.log(options.json ? JSON.stringify(await maskShown(result)) : reportRun(result));
  await finishLocal(local, exitCodeOf([resultOf(result)], options.allowUnchecked));
}
