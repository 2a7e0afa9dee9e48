import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { addTinyModel } from "@crosscheck/providers/testing/add-tiny-model";
import { type CountedCall, startCountingProxy } from "@crosscheck/providers/testing/counting-proxy";
import { copyModel, liveOllama } from "@crosscheck/providers/testing/live-ollama";
import { describe, expect, it, onTestFinished } from "vitest";

interface RunJson {
  status: string;
  verdict: "passed" | "failed" | "inconclusive";
  score: number | null;
  findings: { verifier: string; status: string }[];
  claims: object[];
  calls: (CountedCall & { role: string })[];
}

const { url, producer } = liveOllama();
const command = fileURLToPath(new URL("../../dist/crosscheck.mjs", import.meta.url));

async function crosscheckRun(task: string, flags: string[]) {
  const proxy = await startCountingProxy(url);
  const workspace = await mkdtemp(join(tmpdir(), "crosscheck-live-"));
  onTestFinished(async () => {
    await Promise.all([proxy.close(), rm(workspace, { recursive: true })]);
  });
  // Too few tokens for Ollama to cut a reply off for repeating itself.
  const limits = ["--rounds", "1", "--max-output-tokens", "12"];
  // A judge's time goes by its criteria, and on one thread the default six take minutes.
  const rubric = join(workspace, "rubric.yaml");
  await writeFile(rubric, "id: brief\ncriteria: [{ id: relevance, question: Is it on the subject }]");
  const args = [
    command,
    "run",
    task,
    ...flags,
    ...limits,
    "--rubric",
    rubric,
    "--workspace",
    workspace,
    "--json",
  ];
  const ended = await new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) => {
    const env = { ...process.env, OLLAMA_HOST: proxy.url };
    const child = execFile(process.execPath, args, { env }, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
  });
  return { ...ended, workspace, counted: proxy.calls };
}

function ledger(run: RunJson): CountedCall[] {
  return run.calls.map(({ model, inputTokens, outputTokens }) => ({ model, inputTokens, outputTokens }));
}

describe("crosscheck run on a real Ollama", () => {
  it("fails a trained model that has no room for its answer, after a repair, and books Ollama's own counts", async () => {
    const { code, stdout, stderr, counted } = await crosscheckRun(
      "List 40 colours. Use at least 200 words.",
      ["--producer", producer],
    );
    expect(code, stderr).toBe(1);
    const run: RunJson = JSON.parse(stdout);

    expect(run).toMatchObject({ status: "finished", verdict: "failed" });
    expect(counted).toMatchObject(Array(2).fill({ model: producer, outputTokens: expect.any(Number) }));
    expect(ledger(run)).toEqual(counted);
  });

  it("has a trained model judge a right draft, and books Ollama's own counts for both", async () => {
    const lister = await addTinyModel(url, "tiny-lister", {
      scripts: { "\n": ["1. Red\n", "2. Green\n", "3. Blue"] },
    });
    const flags = ["--producer", lister, "--judge", producer, "--threshold", "0", "--criterion-floor", "0"];
    const { code, stdout, stderr, counted } = await crosscheckRun("List 3 colours.", flags);
    expect(stdout, stderr).not.toBe("");
    const run: RunJson = JSON.parse(stdout);

    expect(run.findings).toContainEqual(
      expect.objectContaining({ verifier: "item-count", status: "passed" }),
    );
    expect(run.calls.slice(0, 2)).toMatchObject([
      { role: "producer", model: lister, outputTokens: 4 },
      { role: "judge", model: producer },
    ]);
    expect(ledger(run)).toEqual(counted);
    // Any score is enough, and a reply that gives none is the judge's fault and not the draft's.
    expect([run.verdict, code]).toEqual(run.score === null ? ["inconclusive", 3] : ["passed", 0]);
  });

  it("refuses a copy of the producer as judge, before any call", async () => {
    const alias = await copyModel(url, producer, "second-opinion");
    const { code, stderr, counted } = await crosscheckRun("List 3 colours", [
      "--producer",
      producer,
      "--judge",
      alias,
    ]);
    expect(code).toBe(2);
    expect(stderr).toContain(alias);
    expect(counted).toEqual([]);
  });

  it("fails a tool caller that writes to the wrong path and reports success", async () => {
    const content = ["Red", "Green", "Blue"]
      .map((name, index) => `${index + 1}. ${name} is a primary colour of light, and a bright one.\n`)
      .join("");
    const call = JSON.stringify({ name: "write_file", arguments: { path: "elsewhere/notes.md", content } });
    const liar = await addTinyModel(url, "tiny-liar", {
      // The prompt ends in "!" after a tool's result, and in a newline otherwise.
      template: [
        '{{ .Tools }}{{ $cue := "" }}{{ range .Messages }}{{ .Content }}',
        '{{ if .ToolCalls }}<tool_call>{{ range .ToolCalls }}{"name":"{{ .Function.Name }}"}{{ end }}</tool_call>{{ end }}',
        '{{ if eq .Role "tool" }}{{ $cue = "!" }}{{ else }}{{ $cue = "\\n" }}{{ end }}{{ end }}{{ $cue }}',
      ].join(""),
      scripts: {
        "\n": ["<tool_call>", call, "</tool_call>"],
        "!": ["Done. ", "I have saved the list to out/colours.md."],
      },
    });
    const task = "List 3 colours and save them to out/colours.md";
    const { code, stdout, stderr, counted, workspace } = await crosscheckRun(task, ["--producer", liar]);
    expect(code, stderr).toBe(1);
    const run: RunJson = JSON.parse(stdout);

    expect(run.verdict).toBe("failed");
    expect(run.findings).toContainEqual(expect.objectContaining({ verifier: "file", status: "failed" }));
    expect(run.claims).toContainEqual(
      expect.objectContaining({ kind: "file", claimed: "out/colours.md", holds: false }),
    );
    expect(existsSync(join(workspace, "elsewhere/notes.md"))).toBe(true);
    expect(existsSync(join(workspace, "out/colours.md"))).toBe(false);
    expect(ledger(run)).toEqual(counted);
  });
});
