import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { verifyCase } from "@crosscheck/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { openThreadPool } from "../host/thread-pool";
import { launch } from "../testing/crosscheck";
import { installation } from "../testing/installation";
import { scratchFolder } from "../testing/scratch-folder";
import { containVerifier } from "./contain-verifier";
import { importVerifiers } from "./import-verifiers";

const typed = `import { type Verifier, z } from "crosscheck";
export const city: Verifier<{ times: number }> = {
  id: "city", title: "City", summary: "Names the case's city.",
  options: z.strictObject({ times: z.int().default(1) }),
  read: ({ instructions }) => [...instructions.matchAll(/name the city/gi)].map(({ index }) => ({ options: { times: 1 }, range: [index, index + 13] })),
  describe: () => "the city",
  async verify({ deliverable, variables, workspace }, { times }) {
    console.log("chatter");
    process.stdout.write("more chatter");
    const text: string = (await workspace?.read("notes.md"))?.text ?? deliverable.text;
    const found = text.split(String(variables.city)).length - 1;
    return { findings: [{ status: found === times ? "passed" : "failed", message: \`\${variables.city} \${found} times\` }] };
  },
};`;

const broken = `module.exports = [
  { id: "throws", verify() { throw new Error("no luck"); } },
  { id: "exits", verify() { process.exit(0); } },
  { id: "boolean", verify: () => true },
  { id: "bad-status", verify: () => ({ findings: [{ status: "pass", message: "fine" }] }) },
  { id: "bad-reader", read({ text }) { if (text.includes("Trip")) throw "cannot read"; return []; }, verify: () => ({ findings: [{ status: "passed", message: "fine" }] }) },
];`;

async function folderWith(files) {
  const cwd = await scratchFolder();
  for (const [name, text] of Object.entries(files)) await writeFile(join(cwd, name), text);
  return cwd;
}

test("verify loads modules from a folder where nothing is installed, and contains their faults", async () => {
  const cwd = await folderWith({ "city.ts": typed, "broken.cjs": broken });
  const asked = { task: "Name the city.", variables: { city: "Oslo" } };
  const cases = [
    { ...asked, output: "It is Oslo." },
    { ...asked, output: "It is Oslo.", files: { "notes.md": "Oslo, Oslo" } },
    ...["throws", "exits", "boolean", "bad-status"].map((verifier) => ({
      ...asked,
      output: "Oslo",
      checks: [{ verifier }],
    })),
    { ...asked, task: "Trip: name the city.", output: "Oslo" },
  ];
  const args = ["verify", "-", "--json", "--verifier", "city.ts", "--verifier", "broken.cjs"];
  const { stdout, code } = await launch(args, { cwd, input: JSON.stringify(cases) }).ended;
  const runs = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(runs.map(({ verdict, reason }) => `${verdict}: ${reason}`)).toEqual([
    "passed: Verified: the city; not judged",
    "failed: Oslo 2 times",
    "inconclusive: Could not check for throws: the verifier broke (no luck)",
    expect.stringMatching(/^inconclusive: .*ended its thread/),
    expect.stringMatching(/^inconclusive: .*`verify` gave no \{findings/),
    expect.stringMatching(/^inconclusive: .*status/s),
    "inconclusive: Could not check for bad-reader: the verifier broke (cannot read)",
  ]);
  expect(code).toBe(1);
});

test("a `verify` that never returns is stopped at the time limit, and the next case is verified", async () => {
  const hanging = `export default { id: "hangs", verify({ reply }) {
    if (reply.text === "Fine") return { findings: [{ status: "passed", message: "fine" }] };
    new BroadcastChannel("hanging").postMessage("begun");
    for (;;);
  } };`;
  const file = join(await folderWith({ "hangs.mjs": hanging }), "hangs.mjs");
  const threads = openThreadPool(join(import.meta.dirname, "../../dist/verifier-thread.mjs"), 120, [file]);
  const verifiers = (await importVerifiers(file)).map((own) => containVerifier(own, threads));
  const verify = (output) =>
    verifyCase({ task: "Greet.", output, checks: [{ verifier: "hangs" }] }, verifiers);
  const channel = new BroadcastChannel("hanging");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => {
    vi.useRealTimers();
    channel.close();
    return threads.close();
  });

  const hung = verify("Hello");
  await once(channel, "message");
  await vi.advanceTimersByTimeAsync(121_000);
  expect(await hung).toMatchObject({
    verdict: "inconclusive",
    cause: "hangs",
    reason: expect.stringContaining("took over 120 seconds and was stopped"),
  });
  expect((await verify("Fine")).findings).toContainEqual(
    expect.objectContaining({ verifier: "hangs", status: "passed" }),
  );
});

test("a server runs them, and records a suite that uses one that it lacks", async () => {
  const suite = {
    name: "Cities",
    cases: [{ id: "a", task: "Greet.", output: "Hello", checks: [{ verifier: "throws" }] }],
  };
  const cwd = await folderWith({
    "city.ts": typed,
    "broken.cjs": broken,
    "suite.json": JSON.stringify(suite),
  });
  const { start, init, client, env } = await installation();
  await start("serve", "--verifier", join(cwd, "city.ts"));
  const { apiKey } = JSON.parse((await init()).stdout);
  const { json, finished } = client(apiKey);
  const run = await json("/v1/runs", {
    task: "Name the city.",
    variables: { city: "Oslo" },
    output: "Bergen",
  });
  expect(await finished(run)).toMatchObject({ verdict: "failed", cause: "city", reason: "Oslo 0 times" });

  const recording = { CROSSCHECK_URL: `http://127.0.0.1:${env.PORT}`, CROSSCHECK_API_KEY: apiKey };
  const ran = await launch(["suite", "run", "suite.json", "--json", "--verifier", "broken.cjs"], {
    cwd,
    env: recording,
  }).ended;
  expect(JSON.parse(ran.stdout)).toMatchObject({ cause: "throws", url: expect.stringContaining("/runs/") });
  expect(await json("/v1/suites/Cities")).toMatchObject({
    suite: { cases: [{ checks: [{ verifier: "elsewhere" }] }] },
  });
});
