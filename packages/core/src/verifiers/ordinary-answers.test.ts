import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Case } from "../case/case";
import { verifyCase } from "../index";
import { InputError } from "../input-error";

/** The verdicts that each wish allows. A case is `refused` when its checks are rejected before anything runs. */
const allowed = {
  passed: ["passed"],
  failed: ["failed"],
  refused: ["refused"],
  "not failed": ["passed", "inconclusive"],
  "not passed": ["failed", "inconclusive", "refused"],
};

const rows: { kind: string; want: keyof typeof allowed; case: Case }[] = readFileSync(
  new URL("ordinary-answers.jsonl", import.meta.url),
  "utf8",
)
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(rows)("$kind, row %$: $want", async ({ want, case: given }) => {
  const { verdict, reason } = await verifyCase(given).catch((error: unknown) => {
    if (error instanceof InputError) return { verdict: "refused", reason: error.message };
    throw error;
  });
  expect(allowed[want], `${JSON.stringify(given.output)}: ${reason}`).toContain(verdict);
});

test("a finding points into the answer that the run shows", async () => {
  const { output, findings } = await verifyCase({
    task: "Describe our app. Do not use the word 'cutting-edge'.",
    output: "\u001b[1m[THINK]Hm.[/THINK]Our \u001b[32mcutting\u2011edge\u001b[0m app.<|im_end|>\n",
  });
  const range = findings.find(({ status }) => status === "failed")?.range ?? [];
  expect([output, output?.slice(...range)]).toEqual(["Our cutting\u2011edge app.", "cutting\u2011edge"]);
});
