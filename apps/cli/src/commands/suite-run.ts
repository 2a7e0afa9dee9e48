import { dirname, join, resolve } from "node:path";
import { readAnySource } from "@crosscheck/core/input/read-source";
import { suiteOf } from "@crosscheck/core/input/read-suite";
import { judgesOf } from "@crosscheck/core/judge/panel";
import { samplesOf } from "@crosscheck/core/run/open-models";
import { withoutCode } from "@crosscheck/core/suites/without-code";
import { defaultProducers, modelTargets } from "@crosscheck/core/targets/named-targets";
import { canonicalModelId } from "@crosscheck/providers/model-id";
import { maskCase } from "@crosscheck/providers/secrets/mask-case";
import { openCodeVerifiers } from "../code/code-verifiers";
import { makeFolder, timeName } from "../files/folders";
import { suiteReadOptions } from "../input/read-beside";
import { inputName, readBytes } from "../input/read-text";
import { unusedColumns } from "../input/unused-columns";
import { cancelSignal } from "../local/cancel-signal";
import type { LocalOptions } from "../local/local-options";
import { maskShown } from "../local/mask-transcripts";
import { choicesOf, finishLocal, openLocal } from "../local/open-local";
import { prepareTargets, readTargets } from "../local/prepare-targets";
import { loadVerifiers } from "../own-verifiers/load-verifiers";
import { Replies } from "../promptfoo/replies";
import { gate } from "../suite/gate";
import { inOrder } from "../suite/in-order";
import { modelTurns } from "../suite/model-turns";
import { planJobs } from "../suite/plan-jobs";
import { readBaseline } from "../suite/read-baseline";
import { readGit } from "../suite/read-git";
import { type ReportFiles, reportWriter } from "../suite/report-writer";
import { runJob } from "../suite/run-job";
import { showSuiteProgress } from "../suite/show-suite-progress";
import { type Finished, suiteReport } from "../suite/suite-report";
import { terminalReport } from "../suite/terminal-report";
import { verdictLine } from "../terminal/verdict-line";

interface SuiteOptions extends LocalOptions, ReportFiles {
  producer?: string[];
  variant?: string[];
  allRepeats?: boolean;
  repeats?: number;
  concurrency?: number;
  minPassRate?: number;
  baseline?: string;
}

export async function suiteRun(file: string, options: SuiteOptions): Promise<void> {
  const { command } = options;
  const [bytes, files] = [await readBytes(file), [file]];
  const { onUnused, tell } = unusedColumns();
  const reading = suiteReadOptions(file, bytes, options.encoding, files);
  const source = await readAnySource(bytes, inputName(file), reading);
  const replies = new Replies();
  const code = openCodeVerifiers(dirname(file), replies.runners());
  const known = await loadVerifiers(options.verifier, code.verifiers);
  const beside = await readTargets(options.targets, options.encoding);
  const { promptfoo, source: plain } =
    source.kind === "promptfoo"
      ? await (await import("../promptfoo/open-promptfoo")).openPromptfoo(source, {
          file,
          files,
          known,
          replies,
          options,
        })
      : { promptfoo: null, source };
  const suite = await suiteOf(plain, known, { ...reading, targets: beside[0]?.targets, onUnused });
  const { repeats = promptfoo?.repeats ?? 1, concurrency = promptfoo?.concurrency ?? 4 } = options;
  const producers = [
    ...new Set(options.producer?.map(canonicalModelId) ?? promptfoo?.producers ?? defaultProducers(suite)),
  ];
  const targets = await prepareTargets([{ file, targets: suite.targets }, ...beside], producers);
  const choices = choicesOf(options);
  const planned = planJobs(
    { ...suite, targets },
    { producers, variants: options.variant, repeats, command, choices, known },
  );
  const jobs = (await promptfoo?.adapt(planned)) ?? planned;
  const judges = [...new Set(jobs.flatMap(({ spec }) => judgesOf(spec)))];
  const variants = [...new Set(jobs.flatMap(({ spec }) => spec.variant ?? []))];
  const git = await readGit([dirname(file), "."], process.env);
  const baseline =
    options.baseline === undefined
      ? null
      : await readBaseline(options.baseline, suite, inputName(file), jobs);
  const writeReports = await reportWriter(options, files);
  const root = options.workspace === undefined ? null : resolve(options.workspace);
  if (root) await makeFolder(root);

  const cases = await Promise.all(suite.cases.map(maskCase));
  const local = await openLocal(options, {
    producers,
    targets,
    judges,
    samples: samplesOf(jobs),
    verifiers: known,
    signal: cancelSignal(),
    rubric: choices.judge === null ? null : suite.rubric,
    batch: {
      suite: withoutCode(
        { ...suite, targets: modelTargets(promptfoo?.storedTargets ?? suite.targets), cases },
        (id) => !code.verifiers.some((one) => one.id === id),
      ),
      producers,
      variants,
      git,
      judge: judges[0] ?? null,
      repeats,
      size: jobs.length,
    },
  });
  await tell(local.rubric, options.verifier);

  const turns = await modelTurns(
    {
      producers: [...new Set(jobs.flatMap(({ spec }) => spec.model ?? spec.producer ?? []))],
      judges,
      planner: choices.planner,
    },
    { ...options, concurrency },
    local.environment.signal,
  );
  const setting = { local, turns, command, known, folder: root && join(root, timeName()) };
  local.environment.signal.addEventListener("abort", code.close);
  const progress = await showSuiteProgress(jobs.length);
  const finished: Finished[] = [];
  await inOrder(
    jobs,
    turns.width,
    async (job) => {
      const done = await runJob(job, setting);
      progress.add(done);
      promptfoo?.count(done.run, job);
      return options.json ? { ...done, run: await maskShown(done.run) } : done;
    },
    ({ run, ...done }) => {
      finished.push(done);
      const name = [
        run.id,
        producers.length > 1 && run.producer,
        run.variant && `[${run.variant}]`,
        repeats > 1 && `#${done.result.repeat}`,
      ];
      if (options.json) progress.print(JSON.stringify(run));
      else if (run.verdict && run.verdict !== "passed")
        progress.print(verdictLine(run, name.filter(Boolean).join(" ")));
    },
  )
    .finally(progress.stop)
    .finally(code.close)
    .finally(promptfoo?.close);

  const report = suiteReport(
    { suite: suite.name, git, url: local.recorder?.batchUrl ?? null },
    finished,
    baseline,
  );
  const allowUnchecked = options.allowUnchecked ?? promptfoo?.excuses(report.results);
  const decision = gate(report, options.minPassRate, { ...options, allowUnchecked });
  const lines = [terminalReport(report, decision), ...(promptfoo?.summary() ?? [])];
  (options.json ? console.error : console.log)(lines.join("\n"));
  await finishLocal(local, decision.exitCode);
  await writeReports(report, decision);
}
