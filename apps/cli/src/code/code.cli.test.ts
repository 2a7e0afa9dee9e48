import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { launch } from "../testing/crosscheck";
import { scratchFolder } from "../testing/scratch-folder";
import { javascriptRunner } from "./javascript-runner";
import { findPython, pythonRunner } from "./python-runner";

const js = (code, more = {}) => ({ checks: [{ verifier: "javascript", options: { code, ...more } }] });
const py = (code, more = {}) => ({ checks: [{ verifier: "python", options: { code, ...more } }] });
const equals = (text, more = {}) => ({ checks: [{ verifier: "text", options: { equals: text }, ...more }] });

async function run(cases, env = {}) {
  const folder = await scratchFolder();
  const entry = { task: "Count.", output: '{"n": 2}', variables: { n: 2 } };
  const files = {
    "suite.json": JSON.stringify({
      name: "code",
      cases: cases.map((part, id) => ({ id, ...entry, ...part })),
    }),
    "a.js": "module.exports = () => true; module.exports.no = () => false;",
    "b.ts": "export const n = async (output: string): Promise<number> => JSON.parse(output).n;",
    "c.py": "def get_assert(output, context):\n    print('noise')\n    return context['vars']['n'] == 2",
  };
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
  return launch(["suite", "run", join(folder, "suite.json"), "--json"], { env }).ended;
}

async function expectVerdicts(table) {
  const { stdout, stderr } = await run(table.map(([part]) => part));
  expect(stdout, stderr).not.toBe("");
  const verdicts = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).verdict);
  expect(table.map(([part], at) => [part, verdicts[at]])).toEqual(table);
}

it("runs JavaScript checks and transforms", () =>
  expectVerdicts([
    [js("JSON.parse(output).n === context.vars.n && context.prompt === 'Count.'"), "passed"],
    [js("const a = 'x;y'; console.log(a); a.length === 4;"), "failed"],
    [js("if (output) {\n  return 0.4;\n}\nreturn 0"), "passed"],
    [js("0.4", { threshold: 0.5 }), "failed"],
    [{ ...js("({pass: true, score: 0.4, reason: 'So so'})"), passAt: 0.5 }, "failed"],
    [js("output.a.b"), "inconclusive"],
    [js("'yes'"), "inconclusive"],
    [js("process.exit(1)"), "inconclusive"],
    [js("file://a.js"), "passed"],
    [js("file://a.js:no"), "failed"],
    [js("file://a.js:missing"), "inconclusive"],
    [{ ...js("output.n === 2"), transform: "JSON.parse(output)" }, "passed"],
    [{ ...equals("2"), transform: "file://b.ts:n" }, "passed"],
    [{ ...equals("3", { transform: "output.n + 1" }), transform: "JSON.parse(output)" }, "passed"],
    [{ ...equals("x"), transform: "output.a.b" }, "inconclusive"],
    [{ checks: [{ verifier: "json", options: { parse: "loose" }, transform: "'So {n: 2,}'" }] }, "passed"],
    [equals("x", { transform: "undefined", not: true }), "inconclusive"],
  ]));

it.runIf(findPython())("runs Python checks", () =>
  expectVerdicts([
    [py("json.loads(output)['n'] == 2"), "passed"],
    [py("n = len(output)\nreturn n > 99"), "failed"],
    [py("{'pass': True, 'score': 0.4, 'reason': 'So so'}", { threshold: 0.5 }), "failed"],
    [py("1 / 0"), "inconclusive"],
    [py("import os\nos._exit(1)"), "inconclusive"],
    [py("file://c.py"), "passed"],
  ]),
);

it.each([
  [js("output.("), "The code cannot be run"],
  [{ transform: "file://gone.js" }, "there is no file"],
  [py("True"), "it needs Python 3"],
])("refuses %j before anything runs", async (part, message) => {
  expect(await run([part], { PATH: "" })).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

const thread = fileURLToPath(new URL("../../dist/code-thread.mjs", import.meta.url));

it.for([
  [javascriptRunner(1, thread), "for (;;) {}"],
  ...(findPython() ? [[pythonRunner(1), "while True: pass"]] : []),
])("stops code that hangs", async ([runner, code]) => {
  onTestFinished(runner.close);
  await expect(runner.call({ code }, "", {})).rejects.toThrow("took over 1 second");
});
