import { describe, expect, it } from "vitest";
import type { Case } from "../../case/case";
import { makePlan } from "../../planner/make-plan";
import { checkOutput } from "../../testing/check-output";
import { builtInVerifiers } from "../built-in-verifiers";
import { restateFiles } from "../restate-files";

async function statuses(task: string, files: Record<string, string>, checks?: Case["checks"]) {
  const { findings } = await checkOutput({ task, output: "Done.", files, checks });
  return findings.flatMap(({ verifier, status }) => (verifier === "file" ? status : [])).join();
}

const alone = (path: string, text: string, options = {}) =>
  statuses("Do it.", { [path]: text }, [{ verifier: "file", options: { path, ...options } }]);

const capitals = "1. Paris\n2. Rome\n3. Madrid\n4. Berlin\n5. Lisbon\n";

describe("a small file of code or settings", () => {
  it.each([
    ["add.py", "def add(a, b):\n    return a + b\n"],
    ["main.py", "print('# hi')"],
    ["point.py", "class Point:\n    x: int\n"],
    ["__init__.py", "from .add import add"],
    ["version.py", '\uFEFF__version__ = "1.0"\r\n'],
    ["add.js", "export const add = (a, b) => a + b;"],
    ["url.mjs", 'export default "https://a.example";'],
    ["index.ts", 'export * from "./add";'],
    ["user.ts", "export interface User { id: number }"],
    ["a.json", '{"debug": false}'],
    ["tsconfig.json", '{"strict": true, // all\n}'],
    ["a.jsonl", '{"a": 1}\r\n\r\n{"a": 2}\r\n'],
    ["a.yml", "a: &a [1, *a]"],
    ["a.toml", "[server]\nport = 80"],
    [".nvmrc", "20\n"],
    ["app/.nvmrc", "lts/iron"],
    [".python-version", "3.12"],
    [".tool-versions", "nodejs 20.1.0"],
    [".gitignore", "node_modules"],
    ["requirements.txt", "flask>=3"],
    [".env", "# Local\r\nPORT=80\r\nKEY=\r\n"],
    ["a.ini", "[server]\nport = 80"],
    [".prettierrc", '{\n  "semi": false\n}'],
  ])("passes as %s: %j", async (path, text) => {
    expect(await alone(path, text)).toBe("passed");
  });

  const stubs: Record<string, string[]> = {
    "main.py": [
      "# x = add(1, 2)",
      "pass",
      '"""Calls f(x)."""',
      "import os",
      "x = None",
      "def main(a: int = 1) -> int:\n    pass\nmain()",
      "def main():\n    return\n",
      "def main():\n    raise NotImplementedError()",
      "class A(B):\n    pass",
      "if __name__ == '__main__':\n    pass",
      "print('TODO')",
      "print 'hi'",
    ],
    "main.ts": [
      "/* f(x) */ // a = 1",
      "export {};",
      "export default {};",
      "module.exports = {};",
      "function main(): void {}\nmain();",
      "function main(a = 1) { return; }",
      "const f = () => null;",
      '"use strict";',
    ],
    "a.json": ["{}", "[]", "null", '"asdf"', '{"a": [{}], "b": ""}', '{"a": "TODO"}'],
    "a.jsonl": ["{}\n{}"],
    "a.yaml": ["# a: 1", "a:", "---\n{}"],
    "a.toml": ["# a = 1", "[server]"],
    ".nvmrc": ["# 20", "Use Node 20"],
    ".gitignore": ["# dist/"],
    "requirements.txt": ["# flask>=3"],
    ".env": ["# PORT=80", 'PORT=""'],
    ".prettierrc": ["{}"],
  };
  it.each(Object.entries(stubs))("fails as a stub of %s", async (path, texts) => {
    for (const text of ["", " \n", "asdf", ...texts]) expect(await alone(path, text), text).toBe("failed");
  });
});

describe("a small file of text", () => {
  it.each([
    ["List five capitals", capitals, "passed"],
    ["List five capitals", "", "failed"],
    ["List capitals", capitals, "failed"],
    ["Write a report", "asdf", "failed"],
    ["Write exactly 3 words", "Tea is good", "passed"],
    ["Write one sentence on tea", "Tea is a drink.", "passed"],
    ["Write one sentence on tea", "asdf", "failed"],
    ["Describe tea in under 200 words", "x", "failed"],
    ["Describe tea in under 30 words", "A drink made from leaves.", "passed"],
    ["Write a slogan of at most 50 characters", "Just brew it.", "passed"],
    ["Write a slogan of at most 50 characters", "x", "failed"],
  ])("%s: %j has %s", async (task, text, status) => {
    expect(await statuses(`${task} and save it to x.md`, { "x.md": text })).toBe(status);
  });

  it.each(["- Paris\n- Rome", "asdf"])("fails for its count and not its size: %j", async (text) => {
    const files = { "x.md": text };
    const { findings } = await checkOutput({
      task: "List 5 capitals and save them to x.md",
      output: "",
      files,
    });
    expect(findings.filter(({ status }) => status === "failed")).toMatchObject([{ verifier: "item-count" }]);
  });

  it("is measured by a count that the user added", async () => {
    const checks = [{ verifier: "item-count", options: { count: 5 } }];
    expect(await statuses("Save capitals to x.md", { "x.md": capitals }, checks)).toBe("passed");
  });

  it("is not measured by another file's count", async () => {
    const files = { "a.md": capitals, "b.md": capitals };
    expect(await statuses("Save a report to a.md. Save 5 capitals to b.md.", files)).toBe("failed,passed");
    expect(await statuses("Save 5 capitals to a.md. Save a report to b.md.", files)).toBe("passed,failed");
  });
});

it("a minimum that was given always holds, as in the plans of the first release", async () => {
  const checks = [{ verifier: "file", options: { path: "x.md", minBytes: 100 } }];
  expect(await statuses("List five capitals.", { "x.md": capitals }, checks)).toBe("failed");
  expect(await alone(".nvmrc", "20\n", { minBytes: 100 })).toBe("failed");
  expect(await alone("__init__.py", "", { minBytes: 0 })).toBe("passed");
});

it.each([
  ["Save a report to x.md", "a file at x.md of at least 100 bytes"],
  ["Save a script to x.sh", "a file at x.sh of at least 100 bytes"],
  ["Save a script to x.py", "a file at x.py"],
  ["List five capitals and save them to x.md", "a file at x.md"],
  ["Describe tea in at most 30 words and save it to x.md", "a file at x.md of at least 15 bytes"],
])("the plan for %j shows %j", (task, asked) => {
  expect(
    restateFiles(makePlan({ task }, builtInVerifiers).checks, builtInVerifiers).find(
      ({ verifier }) => verifier === "file",
    )?.asked,
  ).toBe(asked);
});
