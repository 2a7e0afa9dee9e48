import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { readPromptfoo } from "@crosscheck/core/input/promptfoo/read-promptfoo";
import type { PromptfooSource, Source } from "@crosscheck/core/input/source";
import { targetPrefix } from "@crosscheck/core/models/model";
import { chooseTarget } from "@crosscheck/core/run/choose-target";
import { checkModels, openModels } from "@crosscheck/core/run/open-models";
import { resultOf } from "@crosscheck/core/run/result";
import type { Run } from "@crosscheck/core/run/run";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import type { Targets } from "@crosscheck/core/targets/named-targets";
import { plural } from "@crosscheck/core/text/format";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
import { gatewayVendors } from "@crosscheck/providers/endpoint";
import { readApiKey, readEndpointUrl } from "@crosscheck/providers/read-endpoint";
import { localService } from "@crosscheck/providers/services/open-target";
import type { LocalOptions } from "../local/local-options";
import { defineEndpoints, defineService, openModel } from "../local/open-model";
import type { Job } from "../suite/plan-jobs";
import type { SuiteReport } from "../suite/suite-report";
import { printable } from "../terminal/printable";
import { applicationService } from "./application-service";
import { diskHost } from "./disk-host";
import { Metrics } from "./metrics";
import type { Replies } from "./replies";
import { ScriptPool } from "./script-pool";

/** What a configuration asks of a command beyond its suite. */
export interface OpenPromptfoo {
  producers: string[];
  repeats: number | undefined;
  concurrency: number | undefined;
  /** Those that do the same on a server, where no transform runs. */
  storedTargets: Targets;
  /** Gives each run its test's grader and its provider's transforms, and checks those graders. */
  adapt(jobs: Job[]): Promise<Job[]>;
  count(run: Run, job: Job): void;
  /** Whether the only runs that ended unchecked are those of tests with no assertion. */
  excuses(results: SuiteReport["results"]): boolean;
  summary(): string[];
  close(): Promise<void>;
}

interface Command {
  file: string;
  files: string[];
  known: Registry;
  replies: Replies;
  options: LocalOptions & { producer?: string[] };
}

const warn = (message: string): void => console.error(`warning: ${printable(message)}`);

/** Reads a configuration as a suite, and makes its providers ready to be opened. */
export async function openPromptfoo(
  { text, place, format }: PromptfooSource,
  { file, files, known, replies, options }: Command,
): Promise<{ source: Source; promptfoo: OpenPromptfoo }> {
  // promptfoo's users keep their keys there.
  if (existsSync(".env")) process.loadEnvFile(".env");
  const [folder, scripts] = [dirname(file), new ScriptPool()];
  const given = {
    producers: options.producer?.every((id) => !id.startsWith(targetPrefix)) ?? false,
    judge: options.judge !== undefined,
  };
  const host = diskHost({ folder, encoding: options.encoding, files, scripts, verifiers: known, given });
  const read = await readPromptfoo(text, place, host).finally(() => scripts.close());
  const { contents, providers, rows, models } = read;
  for (const note of read.notes) warn(note);

  const endpoints = models.endpoints.map(({ vendor, url, apiKey, ...endpoint }) => ({
    ...endpoint,
    url: readEndpointUrl(endpoint.kind, url, `${place}: The address of a provider of ${vendor}`),
    apiKey: readApiKey(apiKey ?? "", `${place}: The key of a provider of ${vendor}`),
    vendor: vendor in gatewayVendors ? vendor : undefined,
    source: "environment" as const,
  }));
  defineEndpoints(endpoints, models.contextTokens);
  const keyOf = (turns: { content: string }[]): string =>
    turns.flatMap(({ content }) => content || []).join("\n\n");
  const prompts = new Map(
    rows.flatMap((row) => row.prompts.flatMap((one) => (one ? [[keyOf(one.turns), one.text]] : []))),
  );
  const around = {
    folder: resolve(folder),
    scripts,
    replies,
    promptOf: (turns: { content: string }[]) => prompts.get(keyOf(turns)),
  };
  for (const provider of providers) {
    const { name, application } = provider;
    if (!application) continue;
    const retries = application.kind === "http" ? application.http.maxRetries : undefined;
    // A Python provider may keep state, and promptfoo gives it one process.
    const concurrency = application.kind === "file" && application.path.endsWith(".py") ? 1 : undefined;
    defineService(
      localService(targetPrefix + name, applicationService(provider, application, around), {
        retries,
        concurrency,
      }),
    );
  }

  for (const { case: given, givenOutput } of rows)
    if (typeof givenOutput === "object") replies.keep(given.variables, { output: givenOutput });

  const byId = new Map(rows.map((row) => [row.case.id, row]));
  const bare = new Set(rows.flatMap((row) => (row.case.checks?.length ? [] : row.case.id)));
  const metrics = new Metrics();
  const adapted = ({ caseId, spec }: Job): RunSpec => {
    const judge = byId.get(caseId)?.judge;
    const before = providers.find(({ name }) => targetPrefix + name === spec.producer)?.transforms ?? [];
    const transform = [...before, spec.plan.transform ?? []].flat();
    return {
      ...spec,
      ...(judge && { judge, selfJudged: true }),
      ...(before.length > 0 && { plan: { ...spec.plan, transform } }),
    };
  };
  const promptfoo: OpenPromptfoo = {
    producers: rows.every((row) => row.case.output) ? [] : providers.map(({ name }) => targetPrefix + name),
    repeats: read.repeats,
    concurrency: read.concurrency,
    storedTargets: Object.fromEntries(
      providers.flatMap(({ name, target, hasOwnTransform }) =>
        target && !hasOwnTransform && !target.tools ? [[name, target]] : [],
      ),
    ),
    async adapt(planned) {
      const jobs = planned.map((job) => ({ ...job, spec: adapted(job) }));
      await checkGraders(jobs.map(({ spec }) => spec));
      return jobs;
    },
    count(run, { caseId, spec }) {
      const row = byId.get(caseId);
      if (row) metrics.add(run, spec, row);
    },
    excuses: (results) =>
      results.every((result) => resultOf(result) !== "unchecked" || bare.has(result.caseId)),
    summary: () => [
      ...metrics.lines(),
      ...(bare.size > 0
        ? [
            `${plural(bare.size, "test has", "tests have")} no assertion. Such a run is unchecked, and does not change the exit code.`,
          ]
        : []),
    ],
    close: () => scripts.close(),
  };
  return { source: { kind: "suite", place, format, contents }, promptfoo };
}

async function checkGraders(specs: RunSpec[]): Promise<void> {
  const { signal } = new AbortController();
  const pairs = new Map(specs.map((spec) => [`${spec.model ?? spec.producer} ${spec.judge}`, spec]));
  for (const spec of [...pairs.values()].filter(({ selfJudged }) => selfJudged)) {
    await checkModels(spec, openModel, signal);
    // A model that cannot be opened is the run's to report.
    const opened = await openModels(spec, chooseTarget(spec), openModel, signal).catch(() => null);
    for (const warning of opened?.warnings ?? [])
      warn(`${warning} --judge takes the place of the file's grader.`);
  }
}
