import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Case } from "../../case/case";
import { checkOutput } from "../../testing/check-output";

const fenced = (code: string, language = "js") => `Here it is:\n\n\`\`\`${language}\n${code}\n\`\`\``;
const python = (code: string) => fenced(code, "python");

async function check(output: string, more: Partial<Case> = {}) {
  const { findings } = await checkOutput({ task: "Write the importer.", output, ...more });
  return findings.find(({ verifier }) => verifier === "placeholder");
}

describe("placeholder", () => {
  it.each([
    fenced("// Here you would call your API\nreturn [];"),
    fenced("const a = 1;\n// TODO: retry on failure\nrun(a);"),
    fenced("start();\n// ... rest of the code ...\nstop();"),
    fenced("start();\n// ...\nstop();"),
    fenced("run(() => { /* your code here */ });"),
    fenced("function load(path) {}"),
    fenced("function load(path) {\n  // Read the rows\n}"),
    fenced("function load(path) {\n  open(path);\n  // Parse the rows here\n}"),
    fenced("function load() {\n  throw new Error('Not implemented');\n}"),
    fenced("function ok() {\n  // In a real application, you would check the signature\n  return true;\n}"),
    fenced("function score() {\n  return 0; // Placeholder\n}"),
    fenced("case 1: a(); break;\n// Repeat for the other cases\n}"),
    fenced("void Load()\n{\n    // Read the rows\n}", "csharp"),
    fenced("<main>\n  <!-- Content goes here -->\n</main>", "html"),
    fenced("BEGIN\n  -- add your merge logic here\nEND", "sql"),
    python("def load(path):\n    pass"),
    python('def load(path):\n    """\n    Reads rows.\n    """\n    pass'),
    python("def load(path):\n    raise NotImplementedError"),
    python("def load(path):\n    ...\n\nload('a')"),
    python("for row in rows:\n    # check the row\n\nprint(1)"),
    python("def score(rows):\n    # Implement the ranking\n    # with any measure\n    return None"),
    fenced("open();\n// TODO: update the position values\nclose();"),
    fenced("on((row) => {\n  log(row);\n  // Do something with the row\n});"),
    python("rows = [...]\nsave(rows)"),
    "def load(path):\n    # TODO\n    return None",
    "Our story\n\nLorem ipsum dolor sit amet.",
    "Chapter one.\n\n[Rest of the story continues]",
    "1. Oak\n2. Ash\n\n(Continue for the remaining 48 trees)",
  ])("fails %j", async (output) => {
    expect((await check(output))?.status).toBe("failed");
  });

  it.each([
    fenced('const key = "your_token"; // Replace with your API key'),
    fenced('const key = ""; // TODO: put your API key here'),
    fenced("// Your password goes here\nlogin(secret);"),
    fenced('log("Loading...");\nconst all = [...a, ...b];\nfunction f(...args) { return args; }'),
    fenced("try { run(); } catch {\n  // The file may be gone\n}"),
    fenced("function close() {\n  // Nothing to release\n}"),
    fenced("// Add the todo to the list\ntodos.push(todo);"),
    fenced("// Todo list state\nconst todos = [];"),
    fenced('const hint = "// TODO: write this";'),
    fenced("// Implement the Luhn algorithm\nconst sum = digits.reduce(add);"),
    fenced("// We use a map here\nconst seen = new Map();"),
    fenced("const routes = [home];\n// Add more routes as needed"),
    fenced("// Send the rest of the file\nsend(rest);"),
    fenced("print(a);\n// Output: 1, 2, 3, ..."),
    fenced('<input placeholder="Search...">', "html"),
    fenced("Epoch 1\n...\nEpoch 9", "text"),
    fenced("a: 1\n...", "yaml"),
    python("try:\n    run()\nexcept OSError:\n    pass"),
    python("class Missing(Exception):\n    pass"),
    python("class Store(ABC):\n    @abstractmethod\n    def load(self):\n        pass"),
    python("def first(a: tuple[int, ...]):\n    return a[..., 0]"),
    python("def f(a):\n    # Double it\n    return a * 2"),
    "Dear [Name],\n\nThank you.\n\n[Your address here]",
    "Lorem ipsum is a kind of filler that printers use.",
    "# Todo\n\n- Buy milk",
  ])("passes %j", async (output) => {
    expect((await check(output))?.status).toBe("passed");
  });

  const stub = python("def load(path):\n    # TODO: read it\n    pass");

  it("points at the gap and quotes it in the repair", async () => {
    const finding = await check(stub);
    expect(finding).toMatchObject({ observed: 1, repair: expect.stringContaining("TODO: read it") });
    expect(stub.slice(...(finding?.range ?? [0, 0]))).toMatch(/^def load.*pass$/s);
  });

  it.each([
    ["Write a skeleton for the importer.", "passed"],
    ["Write the importer, with no placeholders.", "failed"],
    ["Explain what an importer is.", "warning"],
    [`Rename the module.\n${stub}`, "passed"],
    [`Implement this.\n${stub}`, "failed"],
  ])("reads the task %j: %s", async (task, status) => {
    expect((await check(stub, { task }))?.status).toBe(status);
  });

  it("reads a requested source file as code", async () => {
    const finding = await check("Done.", {
      task: "Create load.py",
      files: { "load.py": "x = 1\n# your code here\n" },
    });
    expect(finding).toMatchObject({ status: "failed", file: "load.py" });
  });

  it("lets the user allow a phrase", async () => {
    const checks = [{ verifier: "placeholder", options: { allow: ["todo"] } }];
    expect((await check(stub, { checks }))?.status).toBe("passed");
  });

  it("finds as many gaps with CRLF and a byte-order mark", async () => {
    const line = fc.constantFrom(
      "```js",
      "```",
      "def f():",
      "    pass",
      "// ...",
      "f() {",
      "}",
      "",
      "# TODO",
      "橡树",
      "/*",
    );
    await fc.assert(
      fc.asyncProperty(fc.array(line, { maxLength: 20, size: "max" }), async (lines) => {
        const [plain, windows] = [await check(lines.join("\n")), await check(`\uFEFF${lines.join("\r\n")}`)];
        expect(plain?.observed).toBeTypeOf("number");
        expect(windows?.observed).toBe(plain?.observed);
      }),
      { seed: 3, numRuns: 200 },
    );
  });
});
