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

const onMachine = (text: string, env: Record<string, string> = {}, producers = false) =>
  readPromptfoo(text, "c.yaml", {
    ...{ read: async () => null, find: async () => [], render: runNunjucks, verifiers: builtInVerifiers },
    machine: {
      env,
      call: async () => null,
      transform: async () => null,
      given: { producers, judge: false },
    },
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
  ["tests: [{assert: [{type: contains, value: '{{env.APP_KEY_2}}'}]}]", "would put a key into reports"],
  [
    "tests: [{threshold: 1, assert: [{type: assert-set, assert: []}]}]",
    "line 3: An assert-set in a test with",
  ],
  ["tests: [{assert: [{type: assert-set, threshold: 1}]}]", '"threshold" is not supported in an assert-set'],
  ["defaultTests: {}", 'Is it a slip for "defaultTest"?'],
  ["assert: []", '"assert" is not supported in a configuration'],
  ["tests: [{prompts: [other]}]", 'line 3: No prompt is called "other".'],
])("refuses %s", async (tests, message) => {
  await expect(onMachine(`prompts: [Hi]\nproviders: [echo]\n${tests}`)).rejects.toThrow(message);
});

test("names the keys that promptfoo ignores too, and runs", async () => {
  const { notes } = await onMachine(`version: 1
prompts: [Hi]
providers: [{ id: "http://app.test", config: { method: GET, responseTimeout: 9 } }]
tests: [{ name: One, options: { timeout: 9 } }]`);
  for (const key of ["version", "responseTimeout", "name", "timeout"])
    expect(`${notes}`).toContain(`"${key}"`);
});

test.each(["openai:own", "mine"])(
  "sends the grader %s to the address of the file's provider",
  async (name) => {
    const { rows, models } = await onMachine(
      `prompts: [Hi]
providers: [{ id: "openai:own", label: mine, config: { apiBaseUrl: "http://own.test/v1" } }]
tests: [{ assert: [{ type: llm-rubric, value: Kind, provider: "${name}" }] }]`,
      { OPENAI_API_KEY: "key" },
    );
    expect(rows[0]?.judge).toBe("openai-2/own");
    expect(models.endpoints).toMatchObject([{ name: "openai-2", url: "http://own.test/v1" }]);
  },
);

test.each([
  "Be harsh. {{output}} must be {{rubric}}",
  '[{"role": "user", "content": "Be harsh. {{output}} must be {{rubric}}"}]',
])("asks the judge by the rubricPrompt %s", async (prompt) => {
  const { cases } = await imported(`prompts: [Hi]
defaultTest: { options: { rubricPrompt: '${prompt}' } }
tests: [{ assert: [{ type: llm-rubric, value: kind }] }]`);
  expect(cases[0]?.checks?.at(-1)?.options?.question).toMatch(/\nBe harsh. \(the draft\) must be kind$/);
});

test("needs nothing of a provider that --producer replaces", async () => {
  const { notes } = await onMachine('prompts: [Hi]\nproviders: ["anthropic:{{env.MODEL}}"]', {}, true);
  expect(`${notes}`).toContain("--producer is given");
});

test("finds the addresses of Groq and Azure", async () => {
  const config = "prompts: [Hi]\nproviders: [groq:llama, azure:chat:mine]";
  const keys = { GROQ_API_KEY: "a", AZURE_API_KEY: "b" };
  await expect(onMachine(config, keys)).rejects.toThrow("needs an address");
  const { models } = await onMachine(config, { ...keys, AZURE_API_HOST: "mine.test/" });
  expect(models.endpoints.map(({ url }) => url)).toEqual([
    "https://api.groq.com/openai/v1",
    "https://mine.test/openai/v1",
  ]);
});

test.each([
  [
    "anthropic:claude",
    "{ name: sky, input_schema: { type: object } }",
    'Look.\n\n{"type":"tool_use","name":"sky","input":{"a":1}}',
  ],
  [
    "google:gemini",
    "{ functionDeclarations: [{ name: sky, parameters: { type: OBJECT } }] }",
    [{ text: "Look." }, { functionCall: { name: "sky", args: { a: 1 } } }],
  ],
])("gives the calls of %s in its own form", async (id, tool, output) => {
  const config = `prompts: [Hi]\nproviders: [{ id: "${id}", config: { apiKey: k, tools: [${tool}] } }]`;
  const [provider] = (await onMachine(config)).providers;
  expect(JSON.stringify(provider?.target?.tools)).toMatch(/"name":"sky".*"type":"object"/);
  const toolCalls = [{ function: { name: "sky", arguments: '{"a":1}' } }];
  const reshape = new Function("output", "context", `return ${provider?.transforms[0]}`);
  expect(reshape("Look.", { toolCalls })).toEqual(output);
});

test("reads files with a byte order mark and CRLF as those without, at the same lines", async () => {
  const windows = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const config = "prompts:\n  - |\n    Say\n    {{a}}\ntests: file://rows.csv\n";
  const rows = 'a,__expected\n"x\ny",contains: x\n';
  const source = await readAnySource(bytes(windows(config)), "c.yaml");
  if (source.kind !== "promptfoo") throw new Error(source.kind);
  expect(await imported(source.text, { "rows.csv": windows(rows) })).toEqual(
    await imported(config, { "rows.csv": rows }),
  );
  expect(`${await preview(source.text, { "rows.csv": windows(`${rows}z,bleu: a`) })}`).toContain(
    "rows.csv, line 4",
  );
});

test("refuses $refs that double without end", async () => {
  const levels = Array.from(
    { length: 30 },
    (_, n) => `l${n}: [{$ref: "#/l${n + 1}"}, {$ref: "#/l${n + 1}"}]`,
  );
  const config = `prompts: [Hi]\ntests: [{vars: {a: {$ref: "#/l0"}}}]\n${levels.join("\n")}\nl30: 1`;
  expect(`${await preview(config)}`).toContain("too large");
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

  test.each([
    `{% set a = [1] %}${"{% set a = [a, a] %}".repeat(60)}{{ a == 1 }}`,
    `{% set a = "ab" %}${"{% set a = a ~ a %}".repeat(18)}{% for x in a %}{% set b = a | upper %}{% endfor %}`,
  ])("stops work that grows without bound (%#)", (template) => {
    expect(() => interpretNunjucks(template, values)).toThrow("too many steps");
  });

  test("takes no object for a list because of its length", () => {
    const template = "{% for x in a %}x{% endfor %}{{ a | reverse }}{{ ' ab ' | trim | reverse }}";
    expect(interpretNunjucks(template, { a: { length: 4e9 } })).toBe("ba");
  });

  test("reads no member of a prototype", () => {
    expect(interpretNunjucks("{{ name.constructor }}{{ map.__proto__ }}", values)).toBe("");
  });
});
