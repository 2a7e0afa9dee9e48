import { InputError } from "@crosscheck/core/input-error";
import { makeRunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import { verifyDraft } from "@crosscheck/core/run/verify-draft";
import { adoptDraft } from "@crosscheck/core/targets/given-target";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { expect, it } from "vitest";
import { threadJobs } from "./jobs";
import { StoppedJobError, Threads } from "./threads";

const choices = { producer: null, judge: null, settings: settingsSchema.parse({}) };
const { signal } = new AbortController();
const large = `- apple\n- pear\n\n${"Both keep well in a cool room. ".repeat(2000)}`;

function workOf(output: string) {
  const spec = makeRunSpec({ task: "List 3 fruits.", output }, choices, builtInVerifiers);
  return { spec, draft: adoptDraft(spec.given, spec), hasFiles: false };
}

const threadsThat = (run) => new Threads(builtInVerifiers, () => ({ run, close: async () => {} }));

it("sends away large work and unknown verifiers, as plain data, and keeps the rest", async () => {
  const sent = [];
  const threads = threadsThat(async (job, input) => {
    sent.push(job);
    return structuredClone(await threadJobs(builtInVerifiers, () => {})[job](...structuredClone(input)));
  });
  const preview = (task) => threads.read(task, "previewPlan", { task });
  await threads.verify(workOf("- apple"), signal);
  await preview("List 3 fruits.");
  expect(sent).toEqual([]);

  expect(await threads.verify(workOf(large), signal)).toEqual(
    await verifyDraft(workOf(large), builtInVerifiers),
  );
  const foreign = workOf("- apple");
  foreign.spec.plan.checks[0].verifier = "my-own";
  await threads.verify(foreign, signal);
  await preview(large.slice(0, 9000));
  expect(sent).toEqual(["verifyDraft", "verifyDraft", "previewPlan"]);
});

it("keeps what a stopped verification had found, and says why the rest is unknown", async () => {
  const threads = threadsThat((job, [input], { onProgress }) =>
    threadJobs(builtInVerifiers, (soFar) => {
      onProgress(soFar);
      if (soFar.findings.some(({ status }) => status === "failed")) throw new StoppedJobError("time was up");
    })[job](input),
  );
  const work = workOf(large);
  const { findings } = await threads.verify(work, signal);
  const failed = findings.findIndex(({ status }) => status === "failed");
  expect(findings[failed].verifier).toBe("item-count");
  expect(findings.slice(failed + 1).map(({ status, message }) => [status, message])).toEqual(
    work.spec.plan.checks
      .slice(findings[failed].check + 1)
      .map(({ asked }) => ["inconclusive", `Could not check for ${asked}: time was up`]),
  );
  expect(findings.at(-1).status).toBe("inconclusive");
});

it("refuses a task that could not be read in time", async () => {
  const threads = threadsThat(() => Promise.reject(new StoppedJobError("time was up")));
  await expect(threads.read(large, "previewPlan", {})).rejects.toBeInstanceOf(InputError);
});
