import { describe, expect, test } from "vitest";
import { expandSuite } from "../../suites/expand-suite";
import { builtInVerifiers } from "../../verifiers/built-in-verifiers";
import { readAnySource } from "../read-source";
import { suiteOf } from "../read-suite";
import { interpretNunjucks } from "./interpret-nunjucks";
import { previewPromptfoo } from "./preview-promptfoo";
import { PromptfooError, readPromptfoo } from "./read-promptfoo";
import { runNunjucks } from "./run-nunjucks";

const bytes = (text: string) => new TextEncoder().encode(text);

const preview = (text: string, files: Record<string, string> = {}) =>
  previewPromptfoo(text, "c.yaml", new Map(Object.entries(files).map(([name, own]) => [name, bytes(own)])));

async function imported(text: string, files?: Record<string, string>) {
  const read = await preview(text, files);
  if (read instanceof Error) throw read;
  const source = { kind: "suite", place: "c.yaml", format: "YAML", contents: read.contents } as const;
  const suite = await suiteOf(source, builtInVerifiers, {});
  return { suite, notes: read.notes.join("\n"), cases: expandSuite(suite, builtInVerifiers) };
}

const onMachine = (text: string, env: Record<string, string> = {}) =>
  readPromptfoo(text, "c.yaml", {
    ...{ read: async () => null, find: async () => [], render: runNunjucks, verifiers: builtInVerifiers },
    machine: { env, call: async () => null, given: { producers: false, judge: false } },
  });

test.each([
  ["prompts: [Hi]\nproviders: [echo]", "promptfoo"],
  ['{"tests": [{"assert": []}]}', "promptfoo"],
  ['{"tests": [{"task": "Hi"}]}', "records"],
  ['{"prompts": [{"prompt": "Hi"}]}', "records"],
])("tells %s by its content", async (text, kind) => {
  expect((await readAnySource(bytes(text), "any.txt")).kind).toBe(kind);
});

test("names all that is not supported at once, each in its own file and line", async () => {
  const config = `prompts: [file://gone.txt, "Hi {{a}}"]
providers:
  - bedrock:claude
  - id: openai:gpt-4o
    config:
      logit_bias: {}
extensions: [file://hook.js]
tests:
  - file://tests/more.yaml
  - file://rows.csv
  - asert: []
    assert:
      - $ref: "#/assertionTemplates/none"
`;
  const more = "- vars: {a: 1}\n  assert:\n    - value: x\n      type: not-rouge-n";
  const error = await preview(config, {
    "more.yaml": more,
    "rows.csv": 'a,__expected\n"x\ny",ok\nz,levenshtein(2): a',
  });
  expect(error).toBeInstanceOf(PromptfooError);
  expect(error).toMatchObject({ missing: ["gone.txt"] });
  for (const fault of [
    "c.yaml, line 1: There is no file gone.txt.",
    'c.yaml, line 3: The provider "bedrock:claude" is not supported',
    'c.yaml, line 6: "logit_bias" is not supported',
    'c.yaml, line 7: "extensions" is not supported',
    'c.yaml, line 11: "asert" is not supported in a test. Is it a slip for "assert"?',
    'c.yaml, line 13: The $ref "#/assertionTemplates/none" leads to nothing',
    'tests/more.yaml, line 4: The assertion "not-rouge-n" is not supported.',
    'rows.csv, line 4: The assertion "levenshtein" is not supported.',
  ])
    expect((error as Error).message).toContain(fault);
});

test.each([
  [
    "tests: [{assert: [{type: llm-rubric, value: Kind}]}]",
    "line 3: The llm-rubric assertion needs a grader. Pass --judge",
  ],
  ["tests: [{assert: [{type: regex, value: '('}]}]", "line 3: The regex assertion is invalid"],
  ["tests: [{assert: [{type: contains, value: '{{env.APP_KEY}}'}]}]", "would put a key into reports"],
  ["tests: [{prompts: [other]}]", 'line 3: No prompt is called "other".'],
])("refuses %s", async (tests, message) => {
  await expect(onMachine(`prompts: [Hi]\nproviders: [echo]\n${tests}`)).rejects.toThrow(message);
});

test("refuses a filter that names nothing on the Import page too", async () => {
  expect(`${await preview("prompts: [Hi]\ntests: [{prompts: [other]}]")}`).toContain("No prompt is called");
});

test("keeps addresses, commands, code and keys out of the suite, and marks the cases that lost a check", async () => {
  const config = `prompts: ["Greet {{name}}"]
providers:
  - { id: "openai:gpt-4o", config: { apiKey: private-key } }
  - { id: "openai:own", config: { apiBaseUrl: "http://private.test/v1" } }
  - { id: "http://private.test/chat", config: { body: { q: "{{prompt}}" } } }
  - "exec: ./private"
tests:
  - { vars: { name: Ada }, assert: [{ type: contains, value: Ada }] }
`;
  const lossy = `  - { assert: [{ type: javascript, value: private() }] }
  - { options: { transform: private() }, assert: [{ type: contains, value: a }] }`;
  const { suite, notes } = await imported(config + lossy);
  expect(JSON.stringify(suite)).not.toContain("private");
  expect(suite).toMatchObject({ asIs: true, readDemands: false });
  expect(suite.targets).toEqual({
    "openai-gpt-4o": { model: "openai/gpt-4o", temperature: 0, maxOutputTokens: 1024 },
  });
  expect(suite.cases.map(({ checks }) => checks?.[0]?.verifier)).toEqual(["text", "elsewhere", "elsewhere"]);
  for (const line of [3, 4, 5, 6, 9, 10]) expect(notes).toMatch(new RegExp(`line ${line}: .* is left out`));
  expect(JSON.stringify((await onMachine(config)).contents)).not.toContain("private");
});

test("keeps a plain prompt as a template, and turns off each check that always runs", async () => {
  const { suite } = await imported('prompts: ["Hi {{ name }}"]\ntests: [{vars: {name: Ada}}]');
  expect(suite.template).toBe("Hi {{ name }}");
  const standing = builtInVerifiers.filter((verifier) => verifier.standing).map(({ id }) => id);
  expect(suite.checks?.map(({ verifier }) => verifier).sort()).toEqual(standing.sort());
});

test("does not fill what a rendered text holds again", async () => {
  const raw = "{% raw %}{{name}} \\{{name}} {{{name}}}{% endraw %}";
  const { cases } = await imported(
    `prompts: ['${raw}']\ntests: [{vars: {name: Ada}, assert: [{type: equals, value: '${raw}'}]}]`,
  );
  const text = "{{name}} \\{{name}} {{{name}}}";
  expect(cases[0]?.task).toBe(text);
  expect(cases[0]?.checks?.at(-1)?.options).toEqual({ equals: text });
});

describe("the interpreter of templates", () => {
  const values = {
    name: "ada b",
    n: 2,
    items: [{ id: 1 }, { id: 2 }],
    tags: ["a", "b"],
    map: { k: "v" },
    none: null,
  };

  test.each([
    "{{ name | title }} {{ absent }} {{ none }} {{ absent.deep }} {{ tags }} {{ map }} {{ items[1].id }}",
    "{% for item in items -%} {{ loop.index }}:{{ item.id * n }}{{ ',' if not loop.last }}{% endfor %}",
    "{% for k, v in map %}{{ k ~ '=' ~ v }}{% endfor %}{% for x in absent %}x{% else %}none{% endfor %}",
    "{% if n > 2 %}a{% elif 'a' in tags and name is defined %}b{% else %}c{% endif %}{# no #}",
    "{% set sum = 0 %}{% for item in items %}{% set sum = sum + item.id %}{% endfor %}{{ sum }}",
    "{{ tags | join(', ') }} {{ map | dump | safe }} {{ absent | default('x') }} {{ tags.length }}",
  ])("renders %s as Nunjucks does", (template) => {
    expect(interpretNunjucks(template, values)).toBe(runNunjucks(template, values));
  });

  test.each(["{{ name.toUpperCase() }}", "{{ range(3) }}", "{% include 'a' %}", "{{ name | constructor }}"])(
    "refuses %s",
    (template) => expect(() => interpretNunjucks(template, values)).toThrow("only by"),
  );

  test("reads no member of a prototype", () => {
    expect(interpretNunjucks("{{ name.constructor }}{{ map.__proto__ }}", values)).toBe("");
  });
});
