import { existsSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { mergeTags, parseTypedTags } from "@crosscheck/core/case/tags";
import { InputError } from "@crosscheck/core/input-error";
import { judgesOf, makePanel } from "@crosscheck/core/judge/panel";
import type { Rubric, RubricChoice } from "@crosscheck/core/judge/rubric";
import { resolveRubricLocally, shippedRubrics } from "@crosscheck/core/judge/shipped-rubrics";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { memoryPlannerCache } from "@crosscheck/core/planner/planner-cache";
import { onProducer } from "@crosscheck/core/run/on-producer";
import { checkModels } from "@crosscheck/core/run/open-models";
import type { RunEnvironment } from "@crosscheck/core/run/run-environment";
import { type RunChoices, type RunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import type { Targets } from "@crosscheck/core/targets/named-targets";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
import { canonicalModelId } from "@crosscheck/providers/model-id";
import { masked } from "@crosscheck/providers/secrets/mask-case";
import type { OpenRequest } from "@crosscheck/server/recordings/open-recording";
import { exitCodes } from "../exit-codes";
import { inputName, readText } from "../input/read-text";
import type { Recorder } from "../record/recorder";
import type { LocalOptions } from "./local-options";
import { openModel } from "./open-model";
import { openSpending } from "./open-spending";

// V8 would optimise Ruff's WebAssembly, and a command would wait for that as it exits. Verifying 500 lines
// of Python takes 0.9 s of processor time with these flags and 5.1 s without.
setFlagsFromString("--no-wasm-tier-up");
setFlagsFromString("--no-wasm-dynamic-tiering");

/** Sets the exit code. Passing work that should have been recorded, and was not, is inconclusive. */
export async function finishLocal({ recorder }: Local, exitCode: number): Promise<void> {
  const recorded = (await recorder?.close()) ?? true;
  process.exitCode = recorded || exitCode !== exitCodes.passed ? exitCode : exitCodes.inconclusive;
}

/** The value of `--rubric`: a shipped rubric's id, or a file. */
async function loadRubric(
  { rubric: choice, encoding }: LocalOptions,
  verifiers: Registry,
): Promise<Rubric | undefined> {
  if (choice === undefined) return undefined;
  const shipped = resolveRubricLocally(choice);
  if (shipped) return shipped;
  const text = await readText(choice, encoding).catch((error: unknown) => {
    if (!(error instanceof InputError) || /[./\\]/.test(choice)) throw error;
    throw new InputError(
      `${error.message} Give a rubric file, or one of ${Object.keys(shippedRubrics).join(", ")}.`,
    );
  });
  const { readRubric } = await import("@crosscheck/core/input/read-rubric");
  return resolveRubricLocally(readRubric(text, inputName(choice), verifiers)) ?? undefined;
}

/** What the runs of one command share. */
export interface Local {
  environment: Pick<RunEnvironment, "openModel" | "priceOf" | "guard" | "plannerCache" | "mask" | "signal">;
  recorder: Recorder | null;
  /** The rubric that was asked for. Without one, each run keeps that of its task's type. */
  rubric: Rubric | null;
}

interface Work {
  producers: string[];
  targets?: Targets;
  /** Those of the runs, where a file names its own. */
  judges?: string[];
  /** Runs whose models are checked too. */
  samples?: RunSpec[];
  verifiers: Registry;
  signal: AbortSignal;
  /** Applies unless `--rubric` names another. */
  rubric?: RubricChoice | null;
  batch?: OpenRequest["batch"];
}

export function choicesOf(options: LocalOptions): Omit<RunChoices, "producer"> {
  return {
    ...makePanel((options.judge ?? []).map(canonicalModelId)),
    ...(options.planner !== undefined && { planner: canonicalModelId(options.planner) }),
    // `--json` is about what is printed.
    settings: parseInput(settingsSchema, { ...options, json: options.jsonSchema ?? options.jsonMode }),
    ...(options.tag && { tags: mergeTags(...options.tag.map(parseTypedTags)) }),
    ...(options.asIs && { asIs: true }),
    ...(options.askTokenEstimate && { spending: { askTokenEstimate: true } }),
  };
}

/** Checks the models, the prices and the team's server, so that a mistake stops the command before any call. */
export async function openLocal(
  options: LocalOptions,
  { producers, signal, batch, ...work }: Work,
): Promise<Local> {
  const judges = choicesOf(options);
  const lineups = producers.map((producer) => onProducer(judges, producer, work.targets));
  for (const lineup of [...(work.samples ?? []), ...lineups]) await checkModels(lineup, openModel, signal);
  const environment = {
    ...(await openSpending(
      options,
      [
        ...lineups.flatMap(({ model, producer }) => model ?? producer ?? []),
        ...(work.judges ?? judgesOf(judges)),
        ...(judges.planner ? [judges.planner] : []),
      ],
      signal,
    )),
    openModel,
    plannerCache: memoryPlannerCache(),
    mask: masked,
    signal,
  };

  const server =
    options.record && process.env.CROSSCHECK_URL
      ? (await import("../record/team-server")).teamServer(process.env)
      : null;
  if (!server) {
    if (options.project !== undefined && options.record)
      throw new InputError("--project needs CROSSCHECK_URL and CROSSCHECK_API_KEY.");
    return {
      environment,
      recorder: null,
      rubric: (await loadRubric(options, work.verifiers)) ?? localRubric(work.rubric),
    };
  }
  // With a server, a rubric's id means the team's version of it.
  const isId = options.rubric !== undefined && !/[./\\]/.test(options.rubric) && !existsSync(options.rubric);
  const rubric = isId ? options.rubric : ((await loadRubric(options, work.verifiers)) ?? work.rubric);
  const { openRecorder } = await import("../record/recorder");
  const recorder = await openRecorder(server, { project: options.project, rubric, batch });
  return { environment, recorder, rubric: recorder.rubric };
}

function localRubric(choice: RubricChoice | null | undefined): Rubric | null {
  const rubric = choice ? resolveRubricLocally(choice) : null;
  if (rubric || !choice) return rubric;
  throw new InputError(
    `The rubric "${choice}" is not one that Crosscheck ships. Give its file with --rubric, or set CROSSCHECK_URL to the server that has it.`,
  );
}
