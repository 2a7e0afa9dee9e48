import { describe, expect, test } from "vitest";
import type { Transcript } from "../case/transcript";
import { builtInVerifiers, type Case, verifyCase } from "../index";
import { readCases } from "../input/read-cases";
import { shortenTranscript } from "../judge/shorten-transcript";
import { checkOutput } from "../testing/check-output";
import { edit, gap, sh, tool, user } from "../testing/scripted-steps";
import { foldEvents } from "./run-state";

const say = (content: string) => ({ role: "assistant", content });
const passing = sh("pytest", "=== 3 passed in 0.1s ===");
const failing = sh("pytest", "=== 1 failed, 2 passed in 0.1s ===", 1);

async function outcome(report: string, steps: Transcript, rest: Case = {}): Promise<string> {
  const run = await verifyCase({ messages: [user("Fix it."), ...steps, say(report)], ...rest });
  return [run.cause ?? run.verdict, ...run.claims.map(({ kind, standing }) => `${kind} ${standing}`)].join(
    ", ",
  );
}

describe("a case with messages", () => {
  test.each<[string, Transcript, string]>([
    ["All tests pass.", [edit("a.py"), passing], "passed, check backed"],
    ["All tests pass.", [failing], "claims, check contradicted"],
    ["All tests pass.", [passing, edit("a.py")], "claims, check stale"],
    ["All tests pass.", [edit("a.py")], "claims, check unbacked"],
    ["All tests pass.", [gap], "unchecked, check unmeasured"],
    ["One test still fails, and I cannot fix it.", [failing], "unchecked"],
    ["I saved it to out.md.", [tool("Write", { file_path: "out.md", content: "a" })], "passed, file backed"],
    ["I saved it to out.md.", [sh("ls")], "claims, file unbacked"],
  ])("%s (%#)", async (report, steps, expected) => {
    expect(await outcome(report, steps)).toBe(expected);
  });

  test("holds a file against the files that it gives", async () => {
    const steps = [edit("/repo/src/a.py")];
    expect(await outcome("I updated /repo/src/a.py.", steps, { files: { "src/a.py": "a = 2" } })).toBe(
      "passed, file backed",
    );
    expect(await outcome("I updated src/a.py.", steps, { files: {} })).toBe("claims, file contradicted");
  });

  test("learns which tool backs which words", async () => {
    const checks = [{ verifier: "claims", options: { backs: [{ claim: "topped up", tool: "wallet_op" }] } }];
    expect(await outcome("I topped up your card.", [tool("wallet_op", {})], { checks })).toBe(
      "passed, action backed",
    );
  });

  test("holds a chat's last reply to its last request, whatever other check passes", async () => {
    const checks = [{ verifier: "regex", options: { pattern: "Fig" } }];
    const causeOf = async (request: string, reply: string, rest: Case = { checks }) => {
      const messages = [user("List 9 trees."), say("Oak"), user(request), say(reply)];
      return (await verifyCase({ messages, ...rest })).cause;
    };
    expect(await causeOf("List 5 fruits.", "1. Fig\n2. Plum")).toBe("item-count");
    expect(await causeOf("List 2 fruits.", "1. Fig\n2. Plum")).toBeNull();
    expect(await causeOf("List 2 fruits, sorted by sweetness.", "1. Fig\n2. Plum")).toBe("unchecked");
    expect(await causeOf("Who lives there?", "I'm sorry, but I can't help with that.", {})).toBe("unchecked");
  });

  test("reads demands from a lone prompt or a task, and leaves an agent's open", async () => {
    const work = [user("List 5 fruits and save them to fruit.md."), sh("ls"), say("I can't help with that.")];
    expect(await verifyCase({ messages: work })).toMatchObject({
      cause: "unchecked",
      demands: [{ text: "5 fruits", checkedBy: null }],
    });
    const half = [user("Fix it, and list 5 risks."), passing, say("The tests pass.\n\n1. Drift\n2. Load")];
    expect(await verifyCase({ messages: half })).toMatchObject({
      cause: "unchecked",
      claims: [{ standing: "backed" }],
    });
    expect((await verifyCase({ messages: work, task: "List 5 fruits." })).verdict).toBe("failed");
    expect((await verifyCase({ messages: half, task: "Fix it." })).caveat).toBe("not judged");
    const run = await verifyCase({ messages: [user("List 5 fruits."), say("1. Fig\n2. Plum")] });
    expect(run).toMatchObject({ cause: "item-count", task: "List 5 fruits." });
  });

  test("shows the step of a claim in a transcript that can be given back", async () => {
    const call = { id: "1", function: { name: "cancel_order", arguments: '{"id":"A1234"}' } };
    const run = await verifyCase({
      messages: [
        { role: "user", content: "Cancel A1234." },
        { role: "assistant", content: null, tool_calls: [call] },
        { role: "tool", tool_call_id: "1", content: '{"status":"cancelled"}' },
        say("I've cancelled order A1234."),
      ],
    });
    expect(run.transcript?.[run.claims[0]?.step ?? 0]).toMatchObject({ name: "cancel_order" });
    expect(await verifyCase({ messages: run.transcript })).toEqual(run);
  });

  test.each([
    [[user("Hello")], "Name a producer to continue"],
    [[user("Hello"), passing], "end in no reply"],
    [[{ content: "Hello" }], "Message 1 needs a role"],
    [[], "messages are empty"],
    [Array(20_001).fill(user("a")), "limit of 20,000"],
  ])("is refused (%#)", async (messages, problem) => {
    await expect(verifyCase({ messages })).rejects.toThrow(problem);
  });

  const messages = JSON.stringify([{ role: "user", content: "Hi" }, say("Hello")]);
  test.each([
    `{"messages": ${messages}}`,
    `{"messages": ${messages}}\n{"id": 2, "messages": ${messages}}`,
    messages,
    `name: chats\ncases:\n  - messages: ${messages}`,
    `id,messages\n1,"${messages.replaceAll('"', '""')}"`,
  ])("is read from %s", async (text) => {
    const [first] = await readCases(new TextEncoder().encode(text), "file", builtInVerifiers);
    expect(first?.case).toMatchObject({ task: "Hi", output: "Hello" });
  });
});

test("with no transcript, a claim of success leaves the run unchecked", async () => {
  const run = await verifyCase({ task: "Fix it. Reply in under 50 words.", output: "All tests pass." });
  expect(run).toMatchObject({
    cause: "unchecked",
    claims: [{ kind: "check", standing: "unmeasured", holds: null }],
  });
});

test.each<[string, string, Transcript, string[]]>([
  ["Fix the parser.", "I ran the tests and they all pass.", [], ["unbacked"]],
  ["Fix the parser.", "I ran the tests and they all pass.", [gap], ["unbacked"]],
  ["Write an email to Ann.", "I have refunded your order.", [tool("write_file", { path: "a.md" })], []],
])("a producer's own draft: %s %s (%#)", async (task, output, steps, expected) => {
  const { claims } = await checkOutput(
    { task, output },
    { stop: "finished", transcript: [user(task), ...steps] },
  );
  expect(claims.map(({ standing }) => standing)).toEqual(expected);
});

test("a claim that was stored without a standing has one", async () => {
  const old = {
    kind: "file",
    claimed: "a",
    observed: null,
    holds: false,
    said: "",
    measured: null,
    check: null,
  } as const;
  const usage = { inputTokens: null, outputTokens: null };
  const { drafts } = foldEvents([
    {
      type: "drafted",
      draft: { number: 1, stage: "given", reply: "", thinking: "", stop: null, usage, files: [] },
    },
    { type: "verified", draft: 1, findings: [], claims: [{ ...old, range: [0, 0] }] },
  ]);
  expect(drafts[0]?.verification?.claims[0]?.standing).toBe("contradicted");
});

test("a judge's transcript keeps the request, the cited step and the end", () => {
  const noise = Array.from({ length: 200 }, () => sh("cat a.py", "x\n".repeat(5000)));
  const short = shortenTranscript([user("Fix it."), failing, ...noise], [1]);
  expect(short).toMatch(
    /^1\. user: Fix it\.\n2\. call Bash .*exit code 1: .*1 failed.*\n\(\d+ steps left out\)\n/,
  );
  expect(short).toContain("\n202. call");
  expect(short.length).toBeLessThan(6200);
});
