import { auditSpec, readingOf } from "@crosscheck/core/audit/audit-spec";
import { auditCases } from "@crosscheck/core/audit/probes";
import { type GoodDraft, sampleDrafts } from "@crosscheck/core/audit/sample-drafts";
import { type AuditRow, summariseAudit } from "@crosscheck/core/audit/summarise-audit";
import { contextDocuments } from "@crosscheck/core/case/case";
import { memoryWorkspace } from "@crosscheck/core/case/memory-workspace";
import { readCases } from "@crosscheck/core/input/read-cases";
import { InputError } from "@crosscheck/core/input-error";
import { rubricName } from "@crosscheck/core/judge/rubric";
import type { Call } from "@crosscheck/core/ledger/call";
import { totalsOf } from "@crosscheck/core/ledger/totals";
import { makePlan } from "@crosscheck/core/planner/make-plan";
import { runCase } from "@crosscheck/core/run/run-case";
import { settingsSchema } from "@crosscheck/core/run/run-spec";
import { excerpt } from "@crosscheck/core/text/format";
import { separateAnswer } from "@crosscheck/core/text/separate-answer";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { findDeliverable } from "@crosscheck/core/verifiers/run-checks";
import { canonicalModelId } from "@crosscheck/providers/model-id";
import { exitCodeOf } from "../exit-codes";
import { suiteReadOptions } from "../input/read-beside";
import { inputName, readBytes } from "../input/read-text";
import { cancelSignal } from "../local/cancel-signal";
import { finishLocal, openLocal } from "../local/open-local";
import type { AuditRun } from "../record/recorder";
import { printable } from "../terminal/printable";
import { reportAudit } from "../terminal/report-audit";

interface AuditOptions {
  judge: string;
  from?: string;
  encoding?: string;
  drafts?: number;
  rubric?: string;
  prices?: string;
  project?: string;
  record: boolean;
  json?: true;
}

/** After this many faults in a row, the provider is taken to be down. */
const patience = 3;

export async function judgeAudit(options: AuditOptions): Promise<void> {
  const judge = canonicalModelId(options.judge);
  const drafts = (
    options.from === undefined ? sampleDrafts : await readDrafts(options.from, options.encoding)
  ).slice(0, options.drafts);
  const signal = cancelSignal();
  const local = await openLocal(
    { ...settingsSchema.omit({ json: true }).parse({}), ...options, judge: [judge] },
    {
      producers: [],
      samples: drafts.slice(0, 1).map((draft) => auditSpec(draft, judge, builtInVerifiers)),
      verifiers: builtInVerifiers,
      signal,
    },
  );
  const rubric = local.rubric ?? undefined;
  const cases = auditCases(drafts, builtInVerifiers);
  const runs: AuditRun[] = [];
  const rows: AuditRow[] = [];
  const calls: Call[] = [];
  let faults = 0;
  for (const one of cases) {
    const part = { source: one.source, probe: one.probe };
    const spec = auditSpec(one, judge, builtInVerifiers, rubric);
    // The rest end as cancelled runs, which a recorded audit counts as missing too.
    const givenUp = signal.aborted || faults >= patience;
    const { events, state } = await runCase(spec, {
      verifiers: builtInVerifiers,
      ...local.environment,
      signal: givenUp ? AbortSignal.abort() : signal,
    });
    const { score, outcome } = readingOf(state);
    runs.push({ ...part, spec, events });
    rows.push({ ...part, score, outcome });
    calls.push(...state.calls);
    if (givenUp) continue;
    if (outcome !== "missing") faults = 0;
    else if (state.ending?.cause !== "context-overflow") faults += 1;
    const result =
      outcome === "missing" ? printable(state.ending?.reason ?? "") : `${score ?? "no score"}, ${outcome}`;
    console.error(
      `${rows.length}/${cases.length} draft ${one.source + 1}, ${one.probe ?? "original"}: ${result}`,
    );
  }
  const report = summariseAudit(rows);
  const usage = totalsOf(calls);
  const about = {
    source: options.from === undefined ? "samples" : "file",
    rubric: rubric ? rubricName(rubric) : null,
    titles: drafts.map(({ task }) => excerpt(task, 200)),
  } as const;
  const url = await local.recorder?.recordAudit({ judge, about }, runs);
  console.log(
    options.json ? JSON.stringify({ judge, ...report, usage, url }) : reportAudit(judge, report, usage),
  );
  if (url && !options.json) console.log(`\nRecorded at ${url}`);
  await finishLocal(local, exitCodeOf([report.result]));
}

async function readDrafts(file: string, encoding?: string): Promise<GoodDraft[]> {
  const bytes = await readBytes(file);
  const cases = await readCases(
    bytes,
    inputName(file),
    builtInVerifiers,
    suiteReadOptions(file, bytes, encoding),
  );
  return Promise.all(
    cases.map(async ({ place, case: given }) => {
      const work = {
        reply: separateAnswer(given.output ?? "", given).answer,
        workspace: memoryWorkspace(given.files ?? {}),
      };
      const { path, text } = await findDeliverable(makePlan(given, builtInVerifiers), work);
      if (text?.trim()) return { task: given.task, context: contextDocuments(given.context), text };
      throw new InputError(
        `${place} has no good draft to damage. Give it ${path ? `the file ${path} in "files"` : 'an "output"'}.`,
      );
    }),
  );
}
