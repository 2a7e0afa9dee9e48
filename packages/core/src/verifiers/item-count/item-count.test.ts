import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { checkOutput } from "../../testing/check-output";
import { parseDocument } from "../../text/document";
import { readTaskText } from "../../wording/task-text";
import { countItems } from "./count-items";
import { itemCountOptions } from "./options";
import { readCounts } from "./read-counts";

const four = "1. Oak\n2. Ash\n3. Elm\n4. Yew";

async function findingsOf(...input: Parameters<typeof checkOutput>) {
  return (await checkOutput(...input)).findings.filter(({ verifier }) => verifier === "item-count");
}

describe("item-count", () => {
  it("reports a wrong count with each item's place and a repair", async () => {
    const [finding] = await findingsOf({ task: "List 5 trees.", output: four });
    expect(finding).toMatchObject({
      status: "failed",
      expected: { min: 5, max: 5 },
      observed: 4,
      measured: "4 items",
      message: "Asked for 5 items, gave 4",
      repair: expect.stringMatching(/^You gave 4 items; the task asks for exactly 5\. Add 1/),
    });
    expect(finding?.items?.map((range) => four.slice(...range))).toEqual(four.split("\n"));
  });

  it("marks each of two lists in its own finding", async () => {
    const output = "**Pros**\n- Cheap\n- Fast\n- Light\n\n**Cons**\n- Loud\n- Ugly";
    const findings = await findingsOf({ task: "List 3 pros and 3 cons.", output });
    expect(findings.map(({ status, range }) => [status, range && output.slice(...range)])).toEqual([
      ["passed", "- Cheap\n- Fast\n- Light"],
      ["failed", "- Loud\n- Ugly"],
    ]);
    expect(findings[1]?.items).toHaveLength(2);
  });

  it("quotes the count that the model announced", async () => {
    const [finding] = await findingsOf({ task: "List 5 trees.", output: `Here are five trees:\n${four}` });
    expect(finding?.message).toBe("Asked for 5 items, said 5, gave 4");
  });

  it("counts the requested file, and neither the reply nor the thinking", async () => {
    const input = {
      task: "List 5 trees and save them to a.md",
      output: `${four}\n5. Fir`,
      files: { "a.md": four },
    };
    expect(await findingsOf(input, { thinking: "5. Fir" })).toMatchObject([{ observed: 4, file: "a.md" }]);
  });

  it("leaves an open end null", async () => {
    const findings = await findingsOf({ task: "List at least 3 trees.", output: four });
    expect(findings).toMatchObject([{ status: "passed", expected: { min: 3, max: null } }]);
  });

  it("warns of a repeated item and a skipped number", async () => {
    expect(await findingsOf({ task: "List 3 trees.", output: "1. Oak\n2. Ash\n4. **oak**" })).toMatchObject([
      { status: "passed" },
      { status: "warning", message: 'Item 3 repeats item 1 ("oak")' },
      { status: "warning", message: "The numbering jumps from 2 to 4" },
    ]);
  });

  it("is inconclusive on running text", async () => {
    const output = "Trees differ a great deal. Oaks grow slowly while birches do not.";
    expect(await findingsOf({ task: "List 5 trees.", output })).toMatchObject([
      { status: "inconclusive", observed: null },
    ]);
  });

  it("takes count as short for min and max", () => {
    expect(itemCountOptions.parse({ count: 5 })).toEqual({ min: 5, max: 5, unit: "items" });
    expect(z.toJSONSchema(itemCountOptions, { io: "input" }).properties).toHaveProperty("count");
  });

  it.each([{}, { min: 3, max: 2 }, { count: 2, min: 1 }, { min: -1 }, { mni: 2 }])(
    "refuses %j",
    (options) => {
      expect(itemCountOptions.safeParse(options).success).toBe(false);
    },
  );
});

describe("properties", () => {
  const settings = { seed: 20_240, numRuns: 300 };
  const word = fc.constantFrom(
    "oak",
    "Ash tree",
    "дуб",
    "橡树",
    "بلوط",
    "chêne",
    "बरगद",
    "long ".repeat(2_000).trim(),
  );
  const nested = (depth: number) =>
    Array.from({ length: depth }, (_, at) => `\n${"  ".repeat(at + 2)}- part`).join("");
  const shapes: ((text: string, n: number, depth: number) => string)[] = [
    (text, n, depth) => `${n}. ${text}${nested(depth)}`,
    (text, _, depth) => `- ${text}${nested(depth)}`,
    (text, n) => `### ${n}. ${text}\n\nSome words.\n`,
    (text) => `## ${text}\n\nSome words.\n`,
    (text, n) => `**Tree ${n}:** ${text}\n`,
  ];

  it("counts the same whatever the script, line ending, mark, nesting and number asked", () => {
    const list = fc.record({
      words: fc.array(word, { minLength: 2, maxLength: 9 }),
      shape: fc.constantFrom(...shapes),
      depth: fc.constantFrom(0, 1, 3, 70),
      newline: fc.constantFrom("\n", "\r\n", "\r"),
      mark: fc.constantFrom("", "\uFEFF"),
      fenced: fc.boolean(),
      asked: fc.integer({ min: 2, max: 9 }),
    });
    fc.assert(
      fc.property(list, ({ words, shape, depth, newline, mark, fenced, asked }) => {
        const body = words.map((text, index) => shape(text, index + 1, depth)).join("\n");
        const text = mark + (fenced ? `\`\`\`markdown\n${body}\n\`\`\`` : body).replaceAll("\n", newline);
        expect(countItems(parseDocument(text), itemCountOptions.parse({ count: asked }))).toHaveLength(
          words.length,
        );
      }),
      settings,
    );
  });

  const pieces = [
    "\n",
    "\r\n",
    "\n\n",
    " ",
    "  ",
    "- ",
    "1. ",
    "2. ",
    "# ",
    "**",
    "***",
    "```",
    "|",
    "[",
    "]",
    '"',
    ":",
    ", ",
    "> ",
  ];
  const soup = (more: string[]) =>
    fc
      .array(fc.oneof(fc.constantFrom(...pieces, ...more), fc.string({ unit: "binary", maxLength: 4 })), {
        maxLength: 60,
        size: "max",
      })
      .map((parts) => parts.join(""));

  it("keeps every item inside any text", () => {
    const unit = fc.constantFrom("items", "bullets", "lines", "stanzas", "sections", "rows", "columns");
    fc.assert(
      fc.property(soup(["Step 1", "oak", "Note"]), unit, (text, unit) => {
        const items = countItems(parseDocument(text), itemCountOptions.parse({ count: 3, unit })) ?? [];
        expect(
          items.filter(({ range: [start, end] }) => start < 0 || start > end || end > text.length),
        ).toEqual([]);
      }),
      settings,
    );
  });

  it("reads only valid demands from any task, and the same ones with CRLF and a byte-order mark", () => {
    const words = [
      "List ",
      "top ",
      "0 ",
      "5 ",
      "9999999 ",
      "three ",
      "to ",
      "under ",
      "not ",
      "tips",
      "bullets",
      "-",
    ];
    const optionsOf = (task: string) => readCounts(readTaskText(task)).map(({ options }) => options);
    fc.assert(
      fc.property(soup(words), (task) => {
        const options = optionsOf(task);
        expect(options.map((one) => itemCountOptions.parse(one))).toEqual(options);
        expect(optionsOf(`\uFEFF${task.replace(/\r?\n/g, "\r\n")}`)).toEqual(options);
      }),
      settings,
    );
  });
});
