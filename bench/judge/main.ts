import { parseArgs } from "node:util";
import { auditSpec } from "@crosscheck/core/audit/audit-spec";
import { auditCases } from "@crosscheck/core/audit/probes";
import { type GoodDraft, sampleDrafts } from "@crosscheck/core/audit/sample-drafts";
import { type AuditRow, overDefects, summariseAudit } from "@crosscheck/core/audit/summarise-audit";
import { judgeRequest } from "@crosscheck/core/judge/judge-request";
import { formatShare } from "@crosscheck/core/judge/share";
import type { Model } from "@crosscheck/core/models/model";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { createProviders } from "@crosscheck/providers/providers";
import { readModelEnvironment } from "@crosscheck/server/platform/environment";
import { type Keep, keptRows } from "../rig/kept-rows";
import { type Pair, samplePairs, summarisePairs } from "./llmbar";
import { type Scored, type Scorer, scorers } from "./scorers";

const usage = "Usage: npm run bench:judge -- [DIR] [--judge MODEL]... [--drafts N] [--pairs N] [--rows FILE]";

interface Workload {
  drafts: GoodDraft[];
  pairs: Pair[];
  keep: Keep<Scored>;
}

/** What a kept row depends on, so that a change of prompt or weights is measured afresh. */
function fingerprint({ info }: Model, prompt: string, draft: GoodDraft): unknown {
  const brief = { ...auditSpec(draft, info.id, builtInVerifiers), notes: [], findings: [], demands: [] };
  const asking = { judge: info, thinks: info.thinking, takesSchema: true, problem: null };
  const request = judgeRequest({ ...brief, texts: [{ path: null, text: draft.text }] }, asking);
  return [
    info.id,
    info.weights,
    prompt,
    prompt === "rubric" ? request : [draft.task, draft.context, draft.text],
  ];
}

async function measure(model: Model, prompt: string, scorer: Scorer, work: Workload): Promise<string> {
  const cases = auditCases(work.drafts, builtInVerifiers);
  const all: Scored[] = [];
  const score = async (draft: GoodDraft): Promise<Scored> => {
    const row = await work.keep(fingerprint(model, prompt, draft), () => scorer(model, draft));
    console.error(
      `${model.info.id} ${prompt} ${all.push(row)}/${cases.length + 2 * work.pairs.length}: ${row.score} ${row.outcome}`,
    );
    return row;
  };
  const rows: AuditRow[] = [];
  for (const one of cases) rows.push({ ...one, ...(await score(one)) });
  const scoredPairs: [Scored, Scored][] = [];
  for (const pair of work.pairs) {
    const alone = (text: string): Promise<Scored> => score({ task: pair.prompt, context: [], text });
    scoredPairs.push([await alone(pair[pair.better]), await alone(pair[pair.better === "a" ? "b" : "a"])]);
  }

  const [audit, llmbar] = [summariseAudit(rows), summarisePairs(scoredPairs)];
  const sum = (part: (row: Scored) => number): number => all.reduce((total, row) => total + part(row), 0);
  const total = (figure: "lower" | "passed"): string =>
    Object.values(overDefects(audit.defects, figure)).join(" of ");
  return [
    `${model.info.id}, ${prompt} prompt`,
    `  Audit ${audit.result}. ${audit.reasons.join(" ")}`,
    `  Good drafts passed: ${formatShare(audit.originalsPassed)}`,
    ...audit.defects.map(
      ({ label, lower, passed }) =>
        `    ${label}: lower ${formatShare(lower)}, passed ${formatShare(passed)}`,
    ),
    `  All defects: lower ${total("lower")}, passed ${total("passed")}`,
    `  Padding changed the score by ${audit.padding.change}`,
    `  LLMBar: right ${formatShare(llmbar.right)}, wrong ${llmbar.wrong}, ties ${llmbar.ties}, unreadable ${llmbar.unreadable}`,
    `  Quotes found: ${sum(({ quotes }) => quotes.found)} of ${sum(({ quotes }) => quotes.of)}`,
    `  Passes refused for lack of evidence: ${sum(({ outcome }) => Number(outcome === "unsupported"))} of ${all.length} drafts`,
    `  Tokens a draft: ${Math.round(sum(({ tokens }) => tokens) / all.length)}`,
  ].join("\n");
}

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      judge: { type: "string", multiple: true },
      drafts: { type: "string", default: "1" },
      pairs: { type: "string", default: "6" },
      rows: { type: "string", default: "node_modules/.cache/judge-bench.jsonl" },
    },
  });
  if (![values.drafts, values.pairs].every((count) => /^[1-9]\d*$/.test(count)))
    throw new Error("--drafts and --pairs take a whole number.");
  const [folder] = positionals;
  if (!folder) console.error("No folder with llmbar.jsonl was named, so only the audit runs.");
  const work = {
    drafts: sampleDrafts.slice(0, Number(values.drafts)),
    pairs: folder ? await samplePairs(folder, Number(values.pairs)) : [],
    keep: await keptRows<Scored>(values.rows),
  };
  const { signal } = new AbortController();
  const providers = createProviders(readModelEnvironment(process.env));
  const ids = values.judge ?? (await providers.list(signal)).filter(({ local }) => local).map(({ id }) => id);
  if (ids.length === 0) throw new Error("No local model is installed. Name one with --judge.");
  const reports = ids.map(async (id) => {
    const model = await providers.open(id, signal);
    const parts: string[] = [];
    for (const [prompt, scorer] of Object.entries(scorers))
      parts.push(await measure(model, prompt, scorer, work));
    return parts;
  });
  console.log((await Promise.all(reports)).flat().join("\n\n"));
} catch (error) {
  console.error(`${error instanceof Error ? error.message : String(error)}\n${usage}`);
  process.exit(2);
}
