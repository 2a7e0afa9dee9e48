import fc from "fast-check";
import { expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { readSuite } from "../input/read-suite";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { suiteYaml } from "./suite-yaml";

const file = (suite) => [...suiteYaml(suite)].join("");
const read = (text) => readSuite(Buffer.from(text), "other.yaml", builtInVerifiers);

const pieces = [
  ..."\n\n\n  \t\r\0\x1b\x85\xa0\u2028\ufeff\ufffe\ud83d#:-'\"\\|>&*!%é🍵a",
  "\udc00",
  "- ",
  ": ",
  "---",
  "cases:",
  "null",
  "007",
  "1.10",
  "true",
  "<<",
  "a long stretch of ordinary words",
];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(""));

it("reads back whatever it wrote", async () => {
  const entry = fc.record({
    task: text.map((task) => `${task}x`),
    output: text,
    system: text,
    context: fc.oneof(text, fc.array(fc.record({ name: text, content: text }))),
    variables: fc.dictionary(text, fc.oneof(text, fc.integer(), fc.boolean(), fc.constant(1.5e-7)), {
      minKeys: 1,
      maxKeys: 3,
    }),
    files: fc.record({ "out/a.md": text }),
  });
  await fc.assert(
    fc.asyncProperty(text, fc.array(entry, { maxLength: 3 }), async (description, entries) => {
      const suite = {
        name: "007",
        description,
        cases: entries.map((fields, index) => ({ id: `${index}`, ...fields })),
      };
      expect(await read(file(suite))).toEqual(suite);
    }),
    { seed: 1, numRuns: 150 },
  );
});

it("keeps no-break spaces that are part of a text", async () => {
  const cases = [{ id: "a", task: "Note:\xa0x", output: "A\n-\xa0b\n\xa0c", variables: { "a:\xa0b": "c" } }];
  expect((await read(file({ name: "S", cases }))).cases).toEqual(cases);
  expect((await read("- task: Note:\xa0x")).cases).toMatchObject([{ task: "Note:\xa0x" }]);
});

it("keeps checks, usage and a whole rubric", async () => {
  const suite = {
    name: "All",
    template: "{{topic}} in brief",
    checks: [
      { verifier: "json", options: { schema: { properties: { price: { maximum: 0.5, const: null } } } } },
    ],
    rubric: {
      id: "ours",
      version: 2,
      criteria: [{ id: "true", weight: 0.5, question: "Is it?", anchors: { 2: "no" } }],
      required: [],
    },
    cases: [
      {
        id: "a",
        variables: { topic: "tea" },
        type: "research",
        output: "",
        files: {},
        usage: { inputTokens: 5 },
      },
    ],
  };
  expect(await read(file(suite))).toEqual(suite);
});

const many = Array.from({ length: 600 }, (_, index) => ({
  id: `c${index}`,
  task: `Go\n- ${"x".repeat(400)}\n# kept\n\n`,
}));

it("reads a long file in pieces just as the library reads it whole", async () => {
  const written = file({ name: "Long", cases: many });
  expect(await read(written)).toEqual({ name: "Long", cases: many });
  const flush = stringify(
    { name: "Long", system: "S", cases: many, description: "After" },
    { indentSeq: false },
  )
    .replace("system: S", "system: &shared S")
    .replaceAll("\n- id:", "\n# A note\n- system: *shared\n  id:");
  expect(await read(flush)).toEqual(parse(flush, { maxAliasCount: -1 }));
  expect((await read(stringify(many))).cases).toEqual(many);
  const line = written.split("\n").indexOf("  - id: c599") + 2;
  await expect(read(written.replace("id: c599", "id: c599\n    id: again"))).rejects.toThrow(
    `line ${line}: The key "id" stands twice`,
  );
});
