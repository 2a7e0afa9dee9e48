import { createHash } from "node:crypto";
import { parseArgs } from "node:util";
import { openDemands } from "@crosscheck/core/judge/coverage";
import type { ChatRequest, Model } from "@crosscheck/core/models/model";
import { applyProposals } from "@crosscheck/core/planner/apply-proposals";
import { makePlan } from "@crosscheck/core/planner/make-plan";
import { plannableDemands } from "@crosscheck/core/planner/open-clauses";
import { plannerRequest } from "@crosscheck/core/planner/planner-request";
import { checkOutput } from "@crosscheck/core/testing/check-output";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { createProviders } from "@crosscheck/providers/providers";
import { readModelEnvironment } from "@crosscheck/server/platform/environment";
import { z } from "zod";
import { readRows } from "../accuracy/corpus";
import { keptRows } from "../rig/kept-rows";

const usage = "Usage: npm run bench:planner -- DIR --planner MODEL [--tasks N]";
const rowSchema = z.object({
  prompt: z.string(),
  response: z.string(),
  language: z.string(),
  strict: z.boolean(),
});
const { signal } = new AbortController();

/** As many of each language, chosen by their hash among the tasks that a planner is asked about. */
function sample(rows: z.infer<typeof rowSchema>[], size: number): string[] {
  const hash = (text: string): string => createHash("sha256").update(text).digest("hex");
  const languages = [...new Set(rows.map(({ language }) => language))];
  return languages.flatMap((language) =>
    [...new Set(rows.flatMap((row) => (row.language === language ? row.prompt : [])))]
      .filter((task) => plannableDemands(makePlan({ task }, builtInVerifiers)).length > 0)
      .sort((a, b) => (hash(a) < hash(b) ? -1 : 1))
      .slice(0, Math.ceil(size / languages.length)),
  );
}

async function ask(model: Model, request: ChatRequest): Promise<{ text: string }> {
  const stream = model.chat(request, signal);
  let next = await stream.next();
  while (!next.done) next = await stream.next();
  return { text: next.value.text };
}

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      planner: { type: "string" },
      tasks: { type: "string", default: "60" },
      rows: { type: "string", default: "node_modules/.cache/planner-bench.jsonl" },
    },
  });
  const [folder] = positionals;
  if (!folder || !values.planner) throw new Error("Name the corpora's folder and a planner.");
  const rows = await readRows(folder, "other-languages", rowSchema);
  const model = await createProviders(readModelEnvironment(process.env)).open(values.planner, signal);
  const keep = await keptRows<{ text: string }>(values.rows);

  const counts = new Map<string, number>();
  const count = (what: string, amount = 1): unknown => counts.set(what, (counts.get(what) ?? 0) + amount);
  for (const task of sample(rows, Number(values.tasks))) {
    const read = makePlan({ task }, builtInVerifiers);
    const clauses = plannableDemands(read).map(({ text }) => text);
    const request = plannerRequest(clauses, model.info, true, builtInVerifiers);
    const key = [model.info.weights ?? model.info.id, request];
    const reply = await keep(key, () => ask(model, request));
    const { plan, problem, refused } = applyProposals(read, model.info.id, reply.text, builtInVerifiers);
    const accepted = plan.checks.filter(({ origin }) => origin === "planner");
    count("Tasks");
    count("Clauses put to the planner", clauses.length);
    count("Clauses covered", openDemands(read).length - openDemands(plan).length);
    count("Broken replies", Number(problem !== null));
    count("Proposals accepted", accepted.length);
    count("Proposals refused", refused.length);
    for (const { asked, source } of accepted) console.log(`accepted  ${source?.text}  ->  ${asked}`);
    for (const { demand, proposed, why } of refused)
      console.log(`refused   ${plan.demands?.[demand]?.text}  ->  ${proposed}: ${why}`);

    for (const { response, strict } of rows.filter(({ prompt }) => prompt === task)) {
      const { findings } = await checkOutput({ task, output: response }, {}, plan);
      const failed = findings.find(({ status }) => status === "failed");
      if (failed && strict) console.log(`failed    an answer that the reference passes: ${failed.message}`);
      count(
        `${strict ? "Right" : "Wrong"} answers ${failed ? "failed" : openDemands(plan).length > 0 ? "unchecked" : "passed"}`,
      );
    }
  }
  console.log(`\n${[...counts].map(([what, amount]) => `${what}: ${amount}`).join("\n")}`);
} catch (error) {
  console.error(`${error instanceof Error ? error.message : String(error)}\n${usage}`);
  process.exit(2);
}
