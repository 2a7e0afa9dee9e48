import { expect, test } from "vitest";
import { askRuff } from "./ask-ruff";
import { findSyntaxError } from "./find-syntax-error";

const parse = (source: string) => findSyntaxError("python", source);

test.each([
  "@buttons[0].on\ndef f(): ...",
  "a[*b]",
  "match p:\n    case Point() | [1, *_] if ok:\n        pass",
  'f"{names["a"]!r:>{width}} {f"{x}"}"',
  "type Pair[T] = tuple[T, T]\ndef f[T: int, *Ts, **P](x: T): ...",
  'greeting = t"Hi {name}"',
  "try:\n    go()\nexcept* OSError:\n    pass",
  "größe = '😀'\r\n\f\r\nx = lambda a, /: a",
  "import os, sys\nl = undefined == None;\nfrom x import *  # noqa: nonsense",
  "",
])("%j is Python", async (source) => {
  expect(await parse(source)).toBeNull();
});

// The error is at the caret.
test.each([
  "print ^'hi'",
  "x = ^= 1  # noqa",
  "# ruff: noqa\nx = ^= 1",
  "a = '😀'\r\nb = '😀é' ^1\r\n",
  "a = 1\rb = 2 ^3",
  "\uFEFFa = '\u2028\f' ^1",
  "a = '\uD800' ^1",
  "a = 1^\0",
  "if a:\n    b\n^      c",
  "def f(a, ^a): ...",
  "^f() = 1",
  "x = 1\n^return x",
  "def f():\n    ^await g()",
  "return\nx = ^= 1",
])("%j is not", async (marked) => {
  expect(await parse(marked.replace("^", ""))).toMatchObject({ offset: marked.indexOf("^") });
});

test("nesting that overflows the parser spoils no other check, however many wait", async () => {
  const sources = ["(".repeat(100_000), "x = 1", `x = ${"1+".repeat(100_000)}1`, "x = = 1"];
  const tooDeep = "the Python is nested too deeply to parse";
  const results = await Promise.all(sources.map((source) => parse(source).catch(({ message }) => message)));
  expect(results).toEqual([tooDeep, null, tooDeep, { message: "Expected an expression", offset: 4 }]);
});

test("a parse that takes too long is given up, and its answer reaches nobody else", async () => {
  await expect(askRuff("a b\n".repeat(100_000), 0)).rejects.toThrow("took over 0 seconds");
  expect(await askRuff("x = 1")).toEqual([]);
});
