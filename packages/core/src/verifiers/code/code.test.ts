import { expect, test } from "vitest";
import { InputError } from "../../input-error";
import { askedOf, findingOf } from "../../testing/try-verifier";

test.each<[string, string[]]>([
  ["Write a Python function that sorts names.", ["Python that parses"]],
  ["Implement a queue in TypeScript.", ["TypeScript that parses"]],
  ["In JavaScript, write a function that adds.", ["JavaScript that parses"]],
  ["Write an article about Python functions.", []],
  ["Explain this Python code.", []],
])("reads %j as %j", (task, asked) => {
  expect(askedOf("code", task)).toEqual(asked);
});

test.each<[object, string, string]>([
  [{ language: "python" }, "```python\ndef f(x):\n    return x\n```", "passed"],
  [{ language: "python" }, "def f(x):\n    return x", "passed"],
  [{ language: "python" }, "```python\n    return x\n```", "passed"],
  [
    { language: "python" },
    "```python\ndef f(x):\n    # your code here\nprint(f(<your value>))\n```",
    "warning",
  ],
  [{ language: "python" }, "```python\nrows = await load()\nreturn rows\n```", "passed"],
  [{ language: "python" }, "```python\n!pip install x\nimport x\n```", "passed"],
  [{ language: "python" }, "```python\nprint 'hi'\n```", "failed"],
  [{ language: "python" }, "Just sort them.", "failed"],
  [{ language: "python" }, "```sh\nls\n```", "inconclusive"],
  [{}, "```js\nasync load() { await go(); }\n```", "passed"],
  [{}, "```ts\nconst a: number = ;\n```", "failed"],
  [{}, "```json\n[1, 2, ...]\n```", "warning"],
  [{}, "```yaml\na: [1\nb: 2\n```", "failed"],
])("%j on %j is %s", async (options, output, status) => {
  expect((await findingOf("code", options, output)).status).toBe(status);
});

test("a failure says what is wrong, where, and what to change", async () => {
  const finding = await findingOf(
    "code",
    { language: "python" },
    "Try:\n\n```python\nx = 1\ndef f(:\n    pass\n```",
  );
  expect(finding).toMatchObject({
    message: expect.stringMatching(
      /^Asked for Python that parses, gave a syntax error \(Expected a parameter/,
    ),
    at: "def f(:",
    repair: expect.any(String),
  });
});

test.each([
  ["python", "    a = 1\n    b = = 2\n    c = 3", "b = = 2"],
  ["python", "%time\na = 1\nb = = 2", "b = = 2"],
  ["javascript", "load() {\n  b = = 2;\n}", "b = = 2;"],
])("a failure in an excerpt of %s points at the mistake", async (language, source, at) => {
  expect(await findingOf("code", { language }, `\`\`\`${language}\n${source}\n\`\`\``)).toMatchObject({ at });
});

test.each<object>([{ language: "cobol" }])("rejects the options %j", async (options) => {
  await expect(findingOf("code", options, "text")).rejects.toThrow(InputError);
});
