import { contextDocuments } from "@crosscheck/core/cases/case";
import { readCases } from "@crosscheck/core/import/read-cases";
import { InputError } from "@crosscheck/core/input-error";
import { auditSpec, readingOf } from "@crosscheck/core/judge/audit/audit-spec";
import { auditCases } from "@crosscheck/core/judge/audit/probes";
import { type GoodDraft, sampleDrafts } from "@crosscheck/core/judge/audit/sample-drafts";
import { type AuditRow, summariseAudit } from "@crosscheck/core/judge/audit/summarise-audit";
import type { Call } from "@crosscheck/core/ledger/call";
import { totalsOf } from "@crosscheck/core/ledger/totals";
import { checkModels } from "@crosscheck/core/pipeline/open-models";
import { settingsSchema } from "@crosscheck/core/pipeline/run-spec";
import { foldEvents } from "@crosscheck/core/pipeline/run-state";
import { makePlan } from "@crosscheck/core/plan/make-plan";
import { separateAnswer } from "@crosscheck/core/text/separate-answer";
import { findDeliverable } from "@crosscheck/core/verifiers/run-checks";
import { memoryWorkspace } from "@crosscheck/core/workspace/memory-workspace";
import { canonicalModelId } from "@crosscheck/providers/model-id";
import { exitCodeOf } from "../exit-codes";
import { inputName, readBytes, readOptions } from "../input/read-text";
import { cancelSignal } from "../local/cancel-signal";
import { loadRubric } from "../local/load-rubric";
import { openModel } from "../local/open-model";
import { openSpending } from "../local/open-spending";
import { runLocally } from "../local/run-locally";
import { printable } from "../terminal/printable";
import { reportAudit } from "../terminal/report-audit";

interface AuditOptions {
  judge: string;
  from?: string;
  encoding?: string;
  drafts?: number;
  rubric?: string;
  prices?: string;
  json?: true;
}

/** After this many faults in a row, the provider is taken to be down. */
const patience = 3;

export async function judgeAudit(options: AuditOptions): Promise<void> {
  const judge = canonicalModelId(options.judge);
  const rubric = await loadRubric(options.rubric);
  const drafts = (
    options.from === undefined ? sampleDrafts : await readDrafts(options.from, options.encoding)
  ).slice(0, options.drafts);
  const signal = cancelSignal();
  await checkModels({ producer: null, judge, given: null }, openModel, signal);

  const { priceOf } = await openSpending(
    { ...settingsSchema.parse({}), record: false, prices: options.prices },
    [judge],
    signal,
  );
  const cases = auditCases(drafts);
  const rows: AuditRow[] = [];
  const calls: Call[] = [];
  let faults = 0;
  for (const one of cases) {
    const part = { source: one.source, probe: one.probe };
    if (signal.aborted || faults >= patience) {
      rows.push({ ...part, score: null, outcome: "missing" });
      continue;
    }
    const surroundings = { priceOf, workspace: memoryWorkspace(), signal };
    const state = foldEvents(await runLocally(auditSpec(one, judge, rubric), surroundings));
    const { score, outcome } = readingOf(state);
    rows.push({ ...part, score, outcome });
    calls.push(...state.calls);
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
  console.log(options.json ? JSON.stringify({ judge, ...report, usage }) : reportAudit(judge, report, usage));
  process.exitCode = exitCodeOf([report.result]);
}

async function readDrafts(file: string, encoding?: string): Promise<GoodDraft[]> {
  const cases = await readCases(await readBytes(file), inputName(file), readOptions(encoding));
  return Promise.all(
    cases.map(async ({ place, case: given }) => {
      const work = {
        reply: separateAnswer(given.output ?? "", given).answer,
        workspace: memoryWorkspace(given.files ?? {}),
      };
      const { path, text } = await findDeliverable(makePlan(given), work);
      if (text?.trim()) return { task: given.task, context: contextDocuments(given.context), text };
      throw new InputError(
        `${place} has no good draft to damage. Give it ${path ? `the file ${path} in "files"` : 'an "output"'}.`,
      );
    }),
  );
}
