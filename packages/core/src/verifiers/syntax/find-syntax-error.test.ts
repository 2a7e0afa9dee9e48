import { expect, test } from "vitest";
import { findSyntaxError, type SyntaxLanguage, syntaxLanguageOf } from "./find-syntax-error";

test.each<[SyntaxLanguage, string]>([
  ["json", '\uFEFF{"a": [1]}'],
  ["jsonc", '{"a": 1, // note\n}'],
  ["yaml", "a: !Ref b\n---\nc: 1"],
  ["javascript", "await go(<p>Hi</p>)"],
  ["typescript", "const a = <number>b;"],
  ["typescript", "const a: Node = <p>Hi</p>;"],
  ["python", "def f(x):\r\n\r\n    return f'{x!r}'\r\n"],
  ["python", "def f():\n    yield\n"],
  ["python", "with a as (b, c):\n    x = 1.\n"],
])("%s parses %j", async (language, source) => {
  expect(await findSyntaxError(language, source)).toBeNull();
});

test.each<[SyntaxLanguage, string, number]>([
  ["json", '{"a": oops}', 6],
  ["yaml", "a: b: c", 3],
  ["javascript", "let a: number", 5],
  ["typescript", "let a = ;", 8],
  ["python", "def f(:\n  pass", 6],
])("%s %j breaks at %i", async (language, source, offset) => {
  expect(await findSyntaxError(language, source)).toMatchObject({ offset });
});

test("JSON's stray punctuation is shown as it is written", async () => {
  expect(await findSyntaxError("json", '{"a": 1,}')).toMatchObject({ message: 'Unexpected "}"' });
});

test("a language is told from a fence's name or an extension", () => {
  expect([".YML", "tsx", "rust"].map(syntaxLanguageOf)).toEqual(["yaml", "typescript", null]);
});
