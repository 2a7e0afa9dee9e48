import { describe, expect, it } from "vitest";
import { verifyCase } from "../index";
import { expandSuite } from "../suites/expand-suite";
import { listOf } from "../testing/scripted-model";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { makePlan } from "./make-plan";

const checkedBy = (input, wanted) =>
  makePlan(typeof input === "string" ? { task: input } : input, builtInVerifiers).demands.flatMap((demand) =>
    demand.checkedBy === wanted ? demand.text : [],
  );
const open = (input) => checkedBy(input, null);

it.each([
  ["List 5 fruits in alphabetical order.", ["in alphabetical order"]],
  ["List 5 fruits. Sort them by size.", ["Sort them by size"]],
  ["List 5 fruits, only red ones.", ["only red ones"]],
  ["List 5 fruits that must be red.", ["that must be red"]],
  ["List 3 prime numbers greater than 100.", ["greater than 100"]],
  ["Suggest 3 names, all starting with B.", ["all starting with B"]],
  ["Write a sonnet about the sea.", ["Write a sonnet about the sea"]],
  ["List five palindromic words.", ["List five palindromic words"]],
  ["Write 3 sections. Each section should name a colour.", ["Each section should name a colour"]],
  ["Reply in JSON. The JSON must not contain nulls.", ["The JSON must not contain nulls"]],
  ["Write a two-sentence apology. It's formal so avoid contractions.", ["It's formal so avoid contractions"]],
  [
    "Give 3 tips. I'd like these things:\n- alphabetical order\n- a pun each",
    ["alphabetical order", "a pun each"],
  ],
  ["Give 3 tips. Use the exact format below:\n\nTip ~ why", ["Use the exact format below:"]],
  ["Write about stars in two-line stanzas.", ["Write about stars in two-line stanzas"]],
  [
    "Write a Python function that reverses a string without slicing.",
    ["function that reverses a string without slicing"],
  ],
  ["List 3 fruits that grow in the south of the country. 每个不超过五个字", ["每个不超过五个字"]],
  ["Give 3 tips. Tag each with a bracketed number.", ["Tag each with a bracketed number"]],
  ["Give 3 tips. Our importer chokes on tabs.", ["Our importer chokes on tabs"]],
  ["Give 3 tips. Our printer cannot do italics.", ["Our printer cannot do italics"]],
  ["Nenne 5 Städte", ["Nenne 5 Städte"]],
  ["Soy profesor. Dame 5 ideas. Gracias.", ["Soy profesor", "Dame 5 ideas"]],
  ["都市を5つ挙げてください。", ["都市を5つ挙げてください"]],
  ["Перечисли 5 городов", ["Перечисли 5 городов"]],
])("leaves open in %j the words %j", (task, texts) => {
  expect(open(task)).toEqual(texts);
});

it.each([
  ["Keep every reply under 80 words.", []],
  ["Every answer must be under 80 words.", []],
  ["Keep each response under 80 words.", []],
  ["Write every reply in lowercase.", []],
  ["If asked about refunds, list the 3 steps.", ["If asked about refunds, list the 3 steps"]],
  ["If asked about refunds, never name a date.", ["If asked about refunds, never name a date"]],
  ["When the user is angry, never promise a date.", ["When the user is angry, never promise a date"]],
  ["When the shop is closed, we have no staff.", []],
  ["Be kind. For refunds, list the 3 steps.", ["For refunds, list the 3 steps"]],
  ["Greet the customer by name in every reply.", ["Greet the customer by name in every reply"]],
  ['Every reply must include "sorry" in each paragraph.', [expect.stringContaining("each paragraph")]],
  [
    'Suggest 3 replies. Each reply must include "sorry".',
    ["Suggest 3 replies", 'Each reply must include "sorry"'],
  ],
])("leaves open in the system prompt %j the words %j", (system, texts) => {
  expect(open({ task: "Hello", system })).toEqual(texts);
});

it("leaves a system prompt's rule for each response open where the task asks for several", () => {
  const system = 'Each response must include "sorry".';
  expect(open({ task: "Hello", system })).toEqual([]);
  expect(open({ task: "Draft 3 responses to this complaint.", system })).toEqual([system.slice(0, -1)]);
});

it.each([
  "I have 3 kids and never enough time. Please list 5 quick dinners. Thanks!",
  "My company has 12 offices and each one has a manager. List 4 ways to improve communication.",
  "A train leaves at 3 pm and travels 60 miles per hour. How far is it by 5? Answer in at most 20 words.",
  "Why do cats never bark? Answer in 2 sentences.",
  "Write 3 paragraphs about 2 cats who never sleep.",
  "List 3 things that a customer should try when notes do not sync.",
  "Write in all lowercase. No capital letters are allowed.",
  "Summarize in 2 sentences:\n> You must always wear a helmet. Each rider needs 2 lights.",
  "List 3 tips for sleep. One example bullet:\n- Sleep 8 hours, never less.",
  "Write a Python function to reverse a string.",
  "List 5 fruits for shop 10.",
  "Name three cafés in Zürich.",
])("finds nothing open in %j", (task) => {
  expect(open(task)).toEqual([]);
});

it("points each demand at its words", () => {
  const input = { task: "List 5 fruits. Sort them by size.", system: "Never use emoji. Always rhyme." };
  const { demands } = makePlan(input, builtInVerifiers);
  expect(demands).toHaveLength(4);
  for (const { text, range, system } of demands)
    expect((system ? input.system : input.task).slice(...range)).toBe(text);
});

it("counts in each file what is asked of several alike", () => {
  const { checks } = makePlan(
    { task: "Write 3 tips to a.md, 3 tips to b.md and 3 tips to c.md" },
    builtInVerifiers,
  );
  expect(checks.flatMap(({ file }) => file ?? [])).toEqual(["a.md", "b.md", "c.md"]);
});

describe("a system prompt", () => {
  it("makes none in a sample conversation", () => {
    const system = "Example:\nUser: Give me 3 colours.\nAssistant: red, green, blue";
    expect(makePlan({ task: "Name a dog breed.", system }, builtInVerifiers).demands).toEqual([]);
  });

  it("makes demands", async () => {
    const run = await verifyCase({ task: "Name a city.", system: "Answer in JSON.", output: "Paris" });
    expect(run).toMatchObject({ verdict: "failed", cause: "json" });
    expect(open({ task: "List 5 fruits.", system: "You are a grocer. Never name a price." })).toEqual([
      "Never name a price",
    ]);
  });

  it.each([
    ["If the user asks for data, answer in JSON.", "Name a city.", "json"],
    ["For recipes, list 5 steps.", "Say hello.", "item-count"],
    ["Users often ask you to list 5 products.", "Say hello.", "item-count"],
    ["Answer in German.", "Answer in French: name a city.", "language"],
  ])("fails nothing for %j, which may not apply", (system, task, verifier) => {
    const { checks, demands } = makePlan({ task, system }, builtInVerifiers);
    expect(checks.filter((check) => check.verifier === verifier && check.source.system)).toEqual([]);
    expect(demands).toContainEqual(expect.objectContaining({ system: true, checkedBy: null }));
  });
});

describe("a template's variable", () => {
  const asked = (template, variables, task) => {
    const [entry] = expandSuite({ template, cases: [{ task, variables }] }, builtInVerifiers);
    return makePlan(entry, builtInVerifiers).demands.map(({ text }) => text);
  };

  it.each([
    ["Label this ticket: {{ticket}}", "give me 3 options"],
    ["Label {{ticket}} as billing or bug.", "It broke. List 3 fixes, never more."],
    ["Ticket\n{{ticket}}\nWhich team takes it?", "need 3 invoices by Friday"],
    ["Label this ticket: {{ticket}}", "Necesito que me des 3 opciones para la factura de este mes."],
  ])("makes no demand in %j with the sentence %j", (template, ticket) => {
    expect(asked(template, { ticket })).toEqual([]);
  });

  it.each([
    ["List {{count}} uses of salt.", { count: 4 }, undefined, ["4 uses"]],
    ["Describe salt in {{limit}}.", { limit: "at most 30 words" }, undefined, ["at most 30 words"]],
    ["{{question}} Be kind.", { question: "List 4 uses of salt." }, undefined, ["4 uses"]],
    ["Write a note. Format: {{format}}", { format: "exactly 3 bullets" }, undefined, ["exactly 3 bullets"]],
    [
      "{{instruction}}\n\n{{t}}",
      { instruction: "List 2 replies.", t: "Give me 3 options." },
      undefined,
      ["2 replies"],
    ],
    ["Classify this ticket: {{task}}", {}, "Give me 3 options.", []],
    ["{{prompt}}", { prompt: "List 4 uses of salt." }, undefined, ["4 uses"]],
    ["Be kind. {{task}}", { note: "Give me 3 options." }, "List 4 replies to: {{note}}", ["4 replies"]],
  ])("still counts in %j", (template, variables, task, texts) => {
    expect(asked(template, variables, task)).toEqual(texts);
  });
});

describe("a verdict", () => {
  const sorted = { task: "List 5 fruits in alphabetical order.", output: listOf(5) };

  it("is unchecked while a demand is open, and quotes it", async () => {
    expect(await verifyCase(sorted)).toMatchObject({
      verdict: "inconclusive",
      cause: "unchecked",
      reason: 'Nothing checked "in alphabetical order": add a check for it or a judge, or waive it',
      demands: [
        { text: "5 fruits", range: [5, 13], checkedBy: "code" },
        { text: "in alphabetical order", range: [14, 35], checkedBy: null },
      ],
    });
  });

  it.each([
    [{ task: "Write a report on our sales.", output: "asdf" }, "unchecked"],
    [{ task: "Nenne 5 Städte", output: listOf(4) }, "unchecked"],
    [{ task: "Write a sonnet.", output: "The sea is wide and grey today\n".repeat(28) }, "unchecked"],
    [{ task: "What is 17 * 23?", output: "17 * 23 = 381" }, "arithmetic"],
    [{ task: "What is 17 * 23?", output: "17 * 23 = 391" }, "unchecked"],
    [{ ...sorted, output: listOf(4) }, "item-count"],
    [{ ...sorted, readDemands: false }, "unchecked"],
    [{ task: "Write a report.", output: "Here are 2 points:\n\n1. asdf\n2. qwer" }, "unchecked"],
    [
      { task: "Write a report.", output: "asdf", checks: [{ verifier: "claims", demand: "report" }] },
      "unchecked",
    ],
    [{ task: "List 3 fruits. Then list 3 vegetables.", output: listOf(3) }, "item-count"],
    [
      {
        task: "Nenne 5 Städte in alphabetischer Reihenfolge",
        output: listOf(5),
        checks: [{ verifier: "item-count", options: { count: 5 }, demand: "5 Städte" }],
      },
      "unchecked",
    ],
    [{ task: "Tell me of tea.", output: "I have saved it to tea.md.", files: { "tea.md": "" } }, "unchecked"],
  ])("is no pass for %j", async (input, cause) => {
    expect((await verifyCase(input)).cause).toBe(cause);
  });

  it.each([
    [{ waive: ["alphabetical"] }, "Verified: 5 items; 1 demand waived; not judged"],
    [
      {
        checks: [
          { verifier: "start-end", options: { starts: "1. Apples" }, demand: "in alphabetical order" },
        ],
      },
      'Verified: 5 items, a text that starts with "1. Apples"; not judged',
    ],
    [
      { readDemands: false, checks: [{ verifier: "length", options: { max: 99 } }] },
      "Verified: at most 99 words; held to its own checks alone; not judged",
    ],
    [
      {
        task: "Name some fruit.",
        output: "I have saved them to fruit.md.",
        files: { "fruit.md": listOf(5) },
      },
      "Verified: 1 claim; not judged",
    ],
  ])("is a pass with %j", async (edits, reason) => {
    expect(await verifyCase({ ...sorted, ...edits })).toMatchObject({
      verdict: "passed",
      cause: null,
      reason,
    });
  });
});

describe("an edit", () => {
  const task = "Write 3 pros to pros.md and 4 cons to cons.md";
  const files = { "pros.md": listOf(3), "cons.md": listOf(1) };
  const count = (noun, number) => ({ verifier: "item-count", options: { count: number, noun } });

  it.each([
    ["names its demand", [{ ...count("cons", 3), demand: "4 cons" }]],
    ["comes with the verifier's other checks", [count("cons", 3), count("pros", 3)]],
    ["names its file", [{ verifier: "item-count", options: { count: 3 }, file: "cons.md" }]],
  ])("keeps its file when it %s", async (_, checks) => {
    const run = await verifyCase({ task, output: "Done.", files, checks });
    expect(run.findings).toContainEqual(
      expect.objectContaining({ verifier: "item-count", status: "failed", file: "cons.md", observed: 1 }),
    );
  });

  it("that turns a file's check off leaves its count with that file", () => {
    const { checks } = makePlan(
      { task, checks: [{ verifier: "file", enabled: false, demand: "cons.md" }] },
      builtInVerifiers,
    );
    expect(checks.map(({ asked }) => asked)).toContain("4 items in cons.md");
  });

  it("that names a demand leaves the verifier's other checks", () => {
    const checks = [{ verifier: "item-count", enabled: false, demand: "3 pros" }];
    expect(checkedBy({ task, checks }, "waived")).toEqual(["3 pros"]);
    expect(checkedBy({ task, checks }, "code")).toContain("4 cons");
  });

  it("that replaces a check with one of something else does not call its demand checked", () => {
    const input = {
      task: 'Do not use the word "tea".',
      checks: [{ verifier: "keywords", options: { terms: ["milk"] } }],
    };
    expect(checkedBy(input, "code")).toEqual([]);
    expect(checkedBy(input, "waived")).toHaveLength(1);
  });

  it.each([{ waive: ["5 pros"] }, { checks: [{ ...count("pros", 3), demand: "pro" }] }])(
    "is refused for words that the task lacks: %j",
    (edits) => {
      expect(() => makePlan({ task, ...edits }, builtInVerifiers)).toThrow(
        /is not in the task or the system prompt/,
      );
    },
  );

  it("of a suite is refused for words that no case has", () => {
    expect(() =>
      expandSuite({ waive: ["5 friuts"], cases: [{ task: "List 5 fruits." }] }, builtInVerifiers),
    ).toThrow(/"5 friuts" is in no case/);
  });

  it("of a suite holds for the cases that have its words", () => {
    const cases = expandSuite(
      {
        waive: ["alphabetical"],
        cases: [{ task: "List 5 fruits in alphabetical order." }, { task: "List 5 nuts." }],
      },
      builtInVerifiers,
    );
    expect(cases.map((entry) => checkedBy(entry, "waived"))).toEqual([["in alphabetical order"], []]);
  });
});
