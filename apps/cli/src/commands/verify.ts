import { stat } from "node:fs/promises";
import { caseSchema, contextDocuments } from "@crosscheck/core/case/case";
import { memoryWorkspace } from "@crosscheck/core/case/memory-workspace";
import { type PlacedCase, readCases } from "@crosscheck/core/input/read-cases";
import type { ReadOptions } from "@crosscheck/core/input/source";
import type { Turn } from "@crosscheck/core/input/transcripts/turn";
import { InputError } from "@crosscheck/core/input-error";
import { alreadyBooked } from "@crosscheck/core/ledger/spending";
import { atPlace } from "@crosscheck/core/parse/at-place";
import { decodeText } from "@crosscheck/core/parse/decode-text";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { presentFile, presentRun } from "@crosscheck/core/run/present-run";
import { type Result, resultOf } from "@crosscheck/core/run/result";
import { runCase } from "@crosscheck/core/run/run-case";
import type { RunEnvironment } from "@crosscheck/core/run/run-environment";
import { makeRunSpec, type RunSpec } from "@crosscheck/core/run/run-spec";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
import { canonicalModelId } from "@crosscheck/providers/model-id";
import { pace } from "@crosscheck/server/platform/threads/pace";
import { diskEvidence } from "../agents/disk-evidence";
import { logCases } from "../agents/log-cases";
import { loggedCalls } from "../agents/logged-calls";
import { withCommand } from "../checks/with-command";
import { exitCodeOf } from "../exit-codes";
import { diskWorkspace } from "../files/disk-workspace";
import { inScratchFolder } from "../files/folders";
import { realDisk } from "../files/real-disk";
import { defaultSince, parseSince } from "../input/parse-since";
import { suiteReadOptions } from "../input/read-beside";
import { inputName, readBytes, readContext, readOptions } from "../input/read-text";
import { unusedColumns } from "../input/unused-columns";
import { cancelSignal } from "../local/cancel-signal";
import type { LocalOptions } from "../local/local-options";
import { maskGiven } from "../local/mask-transcripts";
import { choicesOf, finishLocal, openLocal } from "../local/open-local";
import { loadVerifiers } from "../own-verifiers/load-verifiers";
import { attachFiles } from "../record/attach-files";
import { linePrinter } from "../terminal/line-printer";
import { reportCase, reportTally } from "../terminal/report-case";

interface VerifyOptions extends LocalOptions {
  task?: string;
  since?: string;
  producer?: string;
  context?: string[];
}

interface PlannedCase extends Pick<RunEnvironment, "verifiers" | "outsideFiles"> {
  id: string;
  caseId: string | null;
  spec: RunSpec;
}

export async function verify(file: string, options: VerifyOptions): Promise<void> {
  const givenSince =
    options.since === undefined ? await defaultSince(file) : parseSince(options.since, Date.now());
  const folder = options.workspace ?? ".";
  if (!(await stat(folder).catch(() => null))?.isDirectory())
    throw new InputError(`The workspace ${folder} is not a folder.`);
  const known = await loadVerifiers(options.verifier);
  const { onUnused, tell } = unusedColumns();
  const { cases, turns } = await readInput(file, options, known, onUnused);
  const began = turns?.[0]?.startedAt;
  const since = options.since === undefined ? (began ?? givenSince) : givenSince;
  const disk =
    options.workspace === undefined
      ? realDisk(since, options.encoding)
      : {
          ...diskWorkspace(folder, since, options.encoding),
          hasCommit: diskEvidence([folder], since).hasCommit,
        };
  const signal = cancelSignal();
  const choices = {
    ...choicesOf(options),
    producer: options.producer ? canonicalModelId(options.producer) : null,
  };

  const plan = ({ place, case: given }: PlacedCase, index: number): PlannedCase =>
    atPlace(place, () => {
      if (typeof given.output !== "string") throw new InputError('It has no "output" to verify.');
      // Today's disk, and a command that runs on it, say nothing of a log's earlier turns.
      const isCurrent = began === undefined || index === cases.length - 1;
      const { input, verifiers } = withCommand(
        given,
        isCurrent ? options.command : undefined,
        {
          inFolder: (use) => (given.files ? inScratchFolder(given.files, use) : use(folder)),
          signal,
        },
        known,
      );
      const caseId = given.id?.toString() ?? null;
      const spec = makeRunSpec(input, choices, verifiers);
      // An agent may have worked anywhere, so only a folder that is named is held against it.
      const isElsewhere =
        spec.plan.conversation || spec.given?.transcript?.some(({ type }) => type === "tool");
      const isAtHand = isCurrent && (options.workspace !== undefined || !isElsewhere);
      return {
        id: caseId ?? String(index + 1),
        caseId,
        spec,
        verifiers,
        outsideFiles: isAtHand ? disk : undefined,
      };
    });
  // Every case is planned before any runs, so that a mistake in the last one wastes nothing.
  const planned: PlannedCase[] = [];
  const takeTurn = pace();
  for (const [index, each] of cases.entries()) {
    const next = plan(each, index);
    planned.push(next);
    for (const { verifier, options } of next.spec.plan.checks)
      known.find(({ id }) => id === verifier)?.prepare?.(options);
    await takeTurn();
  }
  const local = await openLocal(options, {
    producers: [],
    samples: planned.slice(0, 1).map(({ spec }) => spec),
    verifiers: known,
    signal,
  });
  await tell(local.rubric, options.verifier);
  // Under their own ids, so that a log's calls count once however often it is verified or scanned.
  const booked = turns && (await local.recorder?.recordLog({ calls: await loggedCalls(turns), turns: [] }));

  const results: (Result | null)[] = [];
  const source = options.task !== undefined && file !== "-" ? file : "output";
  const output = linePrinter();
  for (const { id, caseId, spec: unmasked, verifiers, outsideFiles } of planned) {
    const spec = await maskGiven(booked ? alreadyBooked(unmasked) : unmasked);
    spec.rubric = local.rubric ?? spec.rubric;
    const { events, state } = await runCase(spec, { ...local.environment, outsideFiles, verifiers });
    const attached = outsideFiles
      ? await attachFiles({ spec, events }, outsideFiles, folder)
      : { spec, events };
    const run = {
      ...presentRun({ id, caseId }, spec, state),
      files: attached.events.flatMap((event) =>
        event.type === "drafted" ? event.draft.files.map(presentFile) : [],
      ),
      url: await local.recorder?.record({ caseId, ...attached }),
    };
    results.push(resultOf(run));
    const files = spec.given?.files ? memoryWorkspace(spec.given.files) : disk;
    const name = options.task === undefined ? run.id : null;
    output.print(options.json ? JSON.stringify(run) : await reportCase(run, { name, source, files }));
    await output.yieldToEventLoop();
    if (signal.aborted) break;
  }
  output.flush();
  if (!options.json && planned.length > 1) console.log(reportTally(results));
  if (results.length < planned.length) results.push(null);
  await finishLocal(local, exitCodeOf(results, options.allowUnchecked));
}

/** `turns` are those of an agent's log. */
async function readInput(
  file: string,
  { task, context, encoding }: VerifyOptions,
  verifiers: Registry,
  onUnused: ReadOptions["onUnused"],
): Promise<{ cases: PlacedCase[]; turns?: Turn[] }> {
  const [bytes, documents, place] = [
    await readBytes(file),
    await readContext(context, encoding),
    inputName(file),
  ];
  const log = task === undefined ? logCases(file, bytes, place) : null;
  const cases =
    task === undefined
      ? (log?.cases ??
        (await readCases(bytes, place, verifiers, { ...suiteReadOptions(file, bytes, encoding), onUnused })))
      : [
          {
            place,
            case: parseInput(caseSchema, {
              task,
              output: decodeText(bytes, place, readOptions(bytes, encoding)),
            }),
          },
        ];
  if (documents.length === 0) return { ...log, cases };
  const withDocuments = cases.map((entry) => {
    const widened = { ...entry.case, context: [...contextDocuments(entry.case.context), ...documents] };
    return { ...entry, case: { ...entry.case, ...parseInput(caseSchema, widened, entry.place) } };
  });
  return { ...log, cases: withDocuments };
}
