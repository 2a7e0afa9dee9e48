import { expect, it } from "vitest";
import { verifyCase } from "../index";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { makePlan } from "./make-plan";

const counted = (task) =>
  makePlan({ task }, builtInVerifiers).checks.flatMap(({ verifier, asked }) =>
    verifier === "item-count" ? [asked] : [],
  );

it.each([
  "Save 3 pros to pros.md and 4 cons to cons.md.",
  "Create pros.md with 3 bullet points and create cons.md with 4 bullet points.",
  "List 3 pros and save them to pros.md. Then list 4 cons and save them to cons.md.",
  "- List 3 pros, and write them to pros.md\n- List 4 cons, and write them to cons.md",
])("gives each count its own file: %j", (task) => {
  expect(counted(task)).toEqual([
    expect.stringMatching(/^3 .* in pros.md$/),
    expect.stringMatching(/^4 .* in cons.md$/),
  ]);
});

const list = (count) =>
  Array.from({ length: count }, (_, n) => `- Point ${n + 1} says something that is long enough`).join("\n");

it.each([
  [3, 4, "passed", undefined],
  [3, 3, "failed", "cons.md"],
  [4, 4, "failed", "pros.md"],
])("measures %i pros and %i cons in their own files", async (pros, cons, verdict, file) => {
  const run = await verifyCase({
    task: "Save 3 pros to pros.md and 4 cons to cons.md.",
    output: "Done.",
    files: { "pros.md": list(pros), "cons.md": list(cons) },
  });
  expect([run.verdict, run.findings.find(({ status }) => status === "failed")?.file]).toEqual([
    verdict,
    file,
  ]);
});
