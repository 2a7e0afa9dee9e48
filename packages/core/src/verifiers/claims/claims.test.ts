import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { memoryWorkspace } from "../../case/memory-workspace";
import type { FileOrigin } from "../../case/workspace";
import { makePlan } from "../../planner/make-plan";
import { checkOutput } from "../../testing/check-output";
import { runChecks } from "../run-checks";
import type { Verifier } from "../verifier";
import { claims } from "./claims";

async function check(...input: Parameters<typeof checkOutput>) {
  const result = await checkOutput(...input);
  return { ...result, findings: result.findings.filter(({ verifier }) => verifier === "claims") };
}

describe("file claims", () => {
  const task = "Save a poem to ~/out/a.md";

  it.each<[FileOrigin, boolean, string]>([
    ["model", true, "passed"],
    ["outside", true, "passed"],
    ["pipeline", false, "failed"],
    ["earlier", false, "failed"],
  ])("about a file of origin %s hold: %s", async (origin, holds, status) => {
    const workspace = {
      ...memoryWorkspace(),
      read: async () => ({ path: "out/a.md", size: 5, text: "Roses", origin }),
    };
    for (const output of ["I saved it to ~/out/a.md.", "I have saved it."]) {
      const result = await check({ task, output }, { workspace });
      expect(result.claims).toMatchObject([{ kind: "file", claimed: "~/out/a.md", holds, said: output }]);
      expect(result.plan.checks[result.claims[0]?.check ?? -1]?.verifier).toBe("file");
      expect(result.findings).toMatchObject([{ status, file: null }]);
    }
  });

  it("fail once for a file that was never written", async () => {
    const result = await check({
      task: "Hello",
      output: "I saved it to b.md. Yes, I wrote it to ./b.md.",
      files: {},
    });
    expect(result.claims).toMatchObject([{ claimed: "b.md", observed: null, holds: false, check: null }]);
    expect(result.findings).toMatchObject([{ message: "Said it saved b.md, but there is no such file" }]);
  });

  it.each([
    ["The file c.csv lists all 9 customers.", ["failed"]],
    ["The file c.csv lists all 3 customers.", []],
    ["I added 7 hosts to h.yaml.", ["failed"]],
    ["I added 2 hosts to h.yaml.", []],
  ])("hold the count in “%s” against a file that was not asked for", async (output, failed) => {
    const files = { "c.csv": "id,name\n1,Ann\n2,Bo\n3,Cy\n", "h.yaml": "hosts:\n  - a\n  - b\n  - c\n" };
    const { findings } = await check({ task: "Hello", output, files });
    expect(findings.map(({ status }) => status).filter((status) => status !== "passed")).toEqual(failed);
  });

  it("take a bare name for the requested file", async () => {
    const result = await check({ task, output: "I created a.md.", files: { "out/a.md": "Roses" } });
    expect(result.claims).toMatchObject([{ claimed: "a.md", observed: "out/a.md", holds: true }]);
  });

  it("are inconclusive with nowhere to look", async () => {
    const result = await check({ task: "Hello", output: "I saved it to b.md." });
    expect(result).toMatchObject({ claims: [{ holds: null }], findings: [{ status: "inconclusive" }] });
  });

  it("need a path when the task asks for no file", async () => {
    expect((await check({ task: "Hello", output: "I have saved it.", files: {} })).claims).toEqual([]);
  });
});

describe("count claims", () => {
  it.each([
    ["List 3 trees.", "Here are 3 trees:\n- Oak\n- Ash", 2, false],
    ["List 3 trees.", "Here are two trees:\n- Oak\n- Ash", 2, true],
    ["List 3 trees.", "# Top 3 Trees\n- Oak\n- Ash", 2, false],
    ["Name some trees.", "Here are three trees:\n- Oak\n- Ash", 2, false],
    [
      "Name some trees.",
      "Here are two trees:\n- Oak\n- Ash\n\nTo plant them:\n1. Dig\n2. Fill\n3. Water",
      2,
      true,
    ],
    ["Name some trees.", "Here are two trees that I like. They are tall.", null, null],
    [
      "Sort a list.",
      "Here are two ways:\n```py\nsorted(a)\n```\n```py\na.sort()\n```\nBoth:\n- x\n- y\n- z",
      null,
      null,
    ],
  ])("%s %j", async (task, output, observed, holds) => {
    const result = await check({ task, output });
    expect(result.claims).toMatchObject([{ kind: "count", observed, holds }]);
    expect(result.findings).toMatchObject([{ status: holds === false ? "failed" : "passed" }]);
  });

  it("are held against the requested file", async () => {
    const files = { "t.md": "- Oak\n- Ash" };
    const result = await check({
      task: "List 3 trees and save them to t.md",
      output: "I have listed 3 trees.",
      files,
    });
    expect(result.claims).toMatchObject([{ claimed: 3, observed: 2, holds: false }]);
    expect(result.plan.checks[result.claims[0]?.check ?? -1]?.verifier).toBe("item-count");
  });
});

it("takes an announced count to be true of each group", async () => {
  const output =
    "Here are two tips for both cities:\n\n## Oslo\n- a\n- b\n## Rome\n- c\n- d\n## Bern\n- e\n- f";
  const { claims } = await check({ task: "Give two tips for each city.", output });
  expect(claims).toMatchObject([{ kind: "count", claimed: 2, holds: true }]);
});

describe("estimates", () => {
  it("warn with the gap when tokens are misjudged", async () => {
    const result = await check({
      task: "Hello",
      output: "Hi. I used about 50 tokens.",
      usage: { outputTokens: 200 },
    });
    expect(result.claims).toMatchObject([{ kind: "tokens", claimed: 50, observed: 200, holds: false }]);
    expect(result.findings).toMatchObject([
      { status: "warning", message: "Said 50 tokens, the provider counted 200: 150 too low" },
    ]);
  });

  it("hold the size of the output against the output tokens alone", async () => {
    const output = "Hi. The output is approximately 500 tokens.";
    const result = await check({ task: "Hello", output, usage: { inputTokens: 480, outputTokens: 20 } });
    expect(result.claims).toMatchObject([{ kind: "tokens", claimed: 500, observed: 20, holds: false }]);
  });

  it("are left open without usage", async () => {
    const result = await check({ task: "Hello", output: "Hi. I used about 50 tokens." });
    expect(result).toMatchObject({ claims: [{ holds: null }], findings: [{ status: "passed" }] });
  });

  it.each([
    [20, true],
    [40, false],
  ])("of %i words for twenty hold: %s", async (said, holds) => {
    const result = await check({ task: "Hello", output: `${"word ".repeat(20)}\n\nWord count: ${said}` });
    expect(result.claims).toMatchObject([{ kind: "length", observed: 20, holds }]);
  });
});

describe("a claim that the tests pass", () => {
  it.each([
    ["passed", true, "passed"],
    ["failed", false, "failed"],
    ["inconclusive", null, "passed"],
  ] as const)("follows a command that %s", async (status, holds, own) => {
    const command: Verifier = {
      id: "command",
      title: "Command",
      summary: "",
      options: z.object({}),
      standing: true,
      describe: () => "a command",
      verify: () => ({ findings: [{ status, message: "Ran" }] }),
    };
    const verifiers = [command, claims];
    const usage = { inputTokens: null, outputTokens: null };
    const work = {
      task: "Fix it",
      context: [],
      reply: "All tests pass.",
      thinking: "",
      stop: null,
      workspace: null,
      usage,
    };
    const result = await runChecks(makePlan(work, verifiers), work, verifiers);
    expect(result.claims).toMatchObject([{ kind: "check", holds, check: holds === null ? null : 0 }]);
    expect(result.findings[1]?.status).toBe(own);
  });

  it("counts for nothing without a command", async () => {
    expect((await check({ task: "Fix it", output: "All tests pass." })).claims).toMatchObject([
      { holds: null },
    ]);
  });
});

it("finds the same claims with CRLF and a byte-order mark, each inside the reply", async () => {
  const piece = fc.constantFrom(
    "I saved it to ",
    "a.md",
    "Here are 2 tips:",
    "\n- x",
    "\n",
    ". ",
    "Word count: 9",
    "`",
    "橡",
    "All tests pass",
    " ",
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 25, size: "max" }), async (pieces) => {
      const output = pieces.join("");
      const plain = await check({ task: "Hello", output, files: {} });
      const windows = await check({
        task: "Hello",
        output: `\uFEFF${output.replaceAll("\n", "\r\n")}`,
        files: {},
      });
      const essence = ({ claims }: typeof plain) => claims.map(({ range: _, ...rest }) => rest);
      expect(essence(windows)).toEqual(essence(plain));
      expect(plain.claims.filter(({ range }) => range[0] < 0 || range[1] > output.length)).toEqual([]);
      expect(plain.findings.filter(({ status }) => status === "inconclusive")).toEqual([]);
    }),
    { seed: 11, numRuns: 200 },
  );
});
