import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { memoryWorkspace } from "../../case/memory-workspace";
import type { WorkspaceFile } from "../../case/workspace";
import { checkOutput } from "../../testing/check-output";
import { readTaskText } from "../../wording/task-text";
import { fileOptions } from "./options";
import { readFiles } from "./read-files";

const pathsIn = (task: string) => readFiles(readTaskText(task)).map(({ options }) => options.path);
const content = "A line of text.\n".repeat(10);

describe("reading files from a task", () => {
  it.each([
    ["List 5 trees and save them to ~/Desktop/output.md", ["~/Desktop/output.md"]],
    ["Write the result to `out/report.json`.", ["out/report.json"]],
    ['Save it as "My Notes.txt", please.', ["My Notes.txt"]],
    ["Export the table to C:\\Users\\ann\\t.csv.", ["C:\\Users\\ann\\t.csv"]],
    ["Create a file called notes.md with three tips.", ["notes.md"]],
    ["Create README.md for this project.", ["README.md"]],
    ["Put your answer in a new Markdown file named a.md", ["a.md"]],
    ["Read data.csv and write a summary to summary.md.", ["summary.md"]],
    ["Summarise the notes in in.txt and save the summary in out.txt", ["out.txt"]],
    ["Convert a.csv to b.json", ["b.json"]],
    ["Make a chart named sales.png in /tmp/charts.", ["/tmp/charts/sales.png"]],
    ["Save it in the docs folder as guide.md", ["docs/guide.md"]],
    ["Create index.html, style.css and app.js.", ["index.html", "style.css", "app.js"]],
    ["Create these files:\n- a.md\n- b.md", ["a.md", "b.md"]],
    ["Write a poem.\nOutput file: poem.txt", ["poem.txt"]],
    ["Write a script that prints primes and save it as primes.py", ["primes.py"]],
    ["Write a guide on how to brew tea and save it to tea.md", ["tea.md"]],
    ["Research tools that support SQL and save the list to tools.md", ["tools.md"]],
    ["The list should be saved to list.txt", ["list.txt"]],
    ["Save it to a.md, not to b.md. I repeat: save it to ./a.md", ["a.md"]],
  ])("%s", (task, paths) => {
    expect(pathsIn(task)).toEqual(paths);
  });

  it.each([
    "Fix the bug in app.py",
    "Write a script that saves to out.csv",
    "Write a Python program to download a page and save it to page.html",
    "Write a function that parses logs. Save the results to out.json.",
    "Write a summary of notes.txt",
    "Write unit tests for the functions in math.ts",
    "Write a report based on the data in sales.csv",
    "Explain what package.json does.",
    "How do I save a frame to data.csv?",
    "I saved my notes to notes.md. What next?",
    "Do not write to config.yaml.",
    "Create a server in Node.js",
    "Build a chart in Highcharts.js",
    "Write a Dockerfile for a Go service.",
    "Write a README for my project.",
    "Write a .gitignore for Python.",
    "Write a docker-compose.yml for Redis.",
    "Save it to https://example.com/a.md",
    "What does this do?\n```\nsave it to out.txt\n```",
  ])("finds none in: %s", (task) => {
    expect(pathsIn(task)).toEqual([]);
  });

  it("reads only valid demands from any task", () => {
    const piece = fc.constantFrom(
      "save to ",
      "create ",
      "a.md",
      "/",
      "..",
      "~",
      '"',
      "`",
      " ",
      "\r\n",
      "橡",
      ":",
      " in ",
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
        const options = readFiles(readTaskText(pieces.join(""))).map((demand) => demand.options);
        expect(options.map((one) => fileOptions.parse(one))).toEqual(options);
      }),
      { seed: 7, numRuns: 500 },
    );
  });
});

describe("file", () => {
  async function check(
    path: string,
    files: Record<string, string> | null,
    change: Partial<WorkspaceFile> = {},
    minBytes = 100,
  ) {
    const held = memoryWorkspace(files ?? {});
    const read = async (at: string) => {
      const found = await held.read(at);
      return found && { ...found, ...change };
    };
    const { findings } = await checkOutput(
      { task: "Do it.", output: "Done.", checks: [{ verifier: "file", options: { path, minBytes } }] },
      { workspace: files && { ...held, read } },
    );
    const finding = findings.find(({ verifier }) => verifier === "file");
    return `${finding?.status}: ${finding?.message}`;
  }

  it.each([
    [{ "a.md": content }, {}, "passed: The file at a.md holds 160 bytes"],
    [
      { "a.md": content },
      { origin: "pipeline" },
      "passed: The pipeline wrote the reply to a.md, as the model has no tools: 160 bytes",
    ],
    [{ "a.md": content }, { origin: "earlier" }, "failed: The file at a.md is older than the run"],
    [{ "a.md": "Oak" }, {}, "failed: The file at a.md holds 3 bytes, and at least 100 bytes are required"],
    [{}, {}, "failed: Asked for a file at a.md, and there is none"],
    [
      { "x.txt": content, "tmp/a.md": content },
      {},
      "failed: Asked for a file at a.md, wrote tmp/a.md instead",
    ],
    [null, {}, "inconclusive: Asked for a file at a.md, and no files were supplied to look in"],
  ] as const)("%# reports on a.md", async (files, change, expected) => {
    expect(await check("a.md", files, change)).toBe(expected);
  });

  it("says where a path maps to", async () => {
    expect(await check("~/Desktop/a.md", { "Desktop/a.md": content })).toContain(
      "~/Desktop/a.md (which maps to Desktop/a.md)",
    );
  });

  it.each([
    ["a.json", '\uFEFF{"a": 1}', '{"a": 1,}'],
    ["tsconfig.json", "{ // strict\n}", "{"],
    ["a.jsonl", '{"a": 1}\r\n\r\n[2]\r\n', '{"a": 1}\n{"a":'],
    ["a.yaml", "a: [1]", "a: [1"],
    ["a.toml", "a = 1", "a = "],
    ["a.csv", 'a,b\r\n"1,\n1",2\r\n', "a,b\n1,2,3"],
    ["a.csv", "a;b\n1,5;2", 'a,b\n"1,2'],
    ["a.tsv", "a\tb\n1\t2", "```\na\n```"],
    ["a.xml", '<?xml version="1.0"?><a><b/></a>', "<a><b></a>"],
    ["a.html", "<p>Hi", "# Hi"],
    ["a.py", "x = 1\n", "def f(:\n"],
    ["a.pdf", "%PDF-1.4", "# Report"],
  ])("parses %s", async (path, valid, invalid) => {
    expect(await check(path, { [path]: valid }, {}, 0)).toMatch(/^passed/);
    expect(await check(path, { [path]: invalid }, {}, 0)).toMatch(/^failed: .* is not valid /);
  });

  it("tells a binary format by its first bytes", async () => {
    const binary = { text: null, head: Uint8Array.of(0x89, 0x50, 0x4e, 0x47) };
    expect(await check("a.png", { "a.png": content }, binary)).toMatch(/^passed/);
    expect(await check("a.docx", { "a.docx": content }, binary)).toMatch(/^failed/);
  });

  it("is inconclusive on a file too large to parse", async () => {
    expect(await check("a.json", { "a.json": "" }, { text: null, size: 3_000_000 })).toMatch(/^inconclusive/);
  });
});
