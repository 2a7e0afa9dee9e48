import { describe, expect, it } from "vitest";
import { InputError } from "../../input-error";
import { findingOf } from "../../testing/try-verifier";

const three = { count: 3, each: true, noun: "tips" };
const named = { ...three, groupNames: ["Paris", "Rome"] };
const statusOf = async (options: object, output: string) =>
  (await findingOf("item-count", options, output)).status;

const tips = (count: number) => ["Walk", "Eat late", "Book ahead", "Rest"].slice(0, count);
const list = (count: number, mark = "- ") =>
  tips(count)
    .map((tip) => mark + tip)
    .join("\n");
const numbered = (count: number, from = 1) =>
  tips(count)
    .map((tip, index) => `${from + index}. ${tip}`)
    .join("\n");
const rows = (city: string, count: number) =>
  tips(count)
    .map((tip) => `| ${city} | ${tip} |`)
    .join("\n");

/** Each gives three tips for Paris and `n` for Rome. */
const layouts: Record<string, (n: number) => string> = {
  headings: (n) =>
    `# Trips\n\nSome advice.\n\n## Paris\n${list(3)}\n\n## Rome\n${list(n)}\n\n## Conclusion\nEnjoy.`,
  "bold titles": (n) =>
    `Here you go:\n\n**Paris:**\n${numbered(3)}\n\n**Rome:**\n${numbered(n)}\n\nHave fun!`,
  "numbers that run on": (n) => `Paris\n${numbered(3)}\n\nRome\n${numbered(n, 4)}`,
  "lead-in lines": (n) =>
    `Here are some tips for Paris:\n${list(3)}\n\nAnd when you get to Rome, try these:\n${list(n)}`,
  "parent items": (n) => `1. Paris\n${list(3, "   - ")}\n2. Rome\n${list(n, "   - ")}`,
  "parent bullets": (n) => `- **Paris**\n${list(3, "    - ")}\n- **Rome**\n${list(n, "    - ")}`,
  subheadings: (n) => `## Paris\n${list(3, "### ")}\n## Rome\n${list(n, "### ")}`,
  "inline lists": (n) => `- **Paris**: ${tips(3).join(", ")}\n- **Rome**: ${tips(n).join(", ")}`,
  "a name on every item": (n) => `${list(3, "- Paris: ")}\n${list(n, "- Rome: ")}`,
  "JSON keys": (n) => JSON.stringify({ Paris: tips(3), Rome: tips(n) }),
  "JSON records": (n) =>
    `\`\`\`json\n${JSON.stringify({
      cities: [
        { city: "Paris", tips: tips(3) },
        { city: "Rome", tips: tips(n) },
      ],
    })}\n\`\`\``,
  "table cells": (n) =>
    `| City | Tips |\n|---|---|\n| Paris | ${tips(3).join("<br>")} |\n| Rome | ${tips(n).join("; ")} |`,
  "table rows": (n) => `| City | Tip |\n|---|---|\n${rows("Paris", 3)}\n${rows("Rome", n)}`,
  "a column for each item": (n) =>
    `| City | Tip 1 | Tip 2 | Tip 3 | Tip 4 |\n|-|-|-|-|-|\n| Paris | ${tips(3).join(" | ")} |\n| Rome | ${tips(n).join(" | ")} |`,
  "a last group for all": (n) => `## Paris\n${list(3)}\n## Rome\n${list(n)}\n## General tips\n${list(1)}`,
};

describe("a count for each group", () => {
  it.each(Object.entries(layouts))("is measured under %s", async (_, layout) => {
    for (const options of [three, named]) {
      const statuses = await Promise.all([2, 3, 4].map((count) => statusOf(options, layout(count))));
      expect(statuses).toEqual(["failed", "passed", "failed"]);
    }
  });

  it("marks the groups that fail", async () => {
    const finding = await findingOf("item-count", named, `## Paris\n${list(3)}\n## Rome\n${list(2)}`);
    expect(finding).toMatchObject({
      message: 'Asked for 3 tips for each of Paris and Rome, gave 2 for "Rome"',
      at: `## Rome\n${list(2)}`,
      items: [finding.range],
    });
  });

  it.each<[string, object, string, string]>([
    ["a flat list", three, list(3), "inconclusive"],
    [
      "items with commas in them",
      three,
      "- Walk: lanes, parks, quays\n- Eat: bread, fish, figs\n- Rest: sit, nap, read",
      "inconclusive",
    ],
    [
      "options under questions",
      { count: 2, each: true },
      "1. Why?\nA) a\nB) b\n\n2. How?\nA) c\nB) d",
      "passed",
    ],
    ["one titled list", three, `## Tips\n${list(3)}`, "inconclusive"],
    ["running text", three, "Paris is big. Walk. Eat.\n\nRome is old. Walk. Eat.", "inconclusive"],
    [
      "a group in prose",
      three,
      `## Paris\n${list(3)}\n## Rome\nIt is old. Walk a lot. Eat late.`,
      "inconclusive",
    ],
    ["a named group missing", named, `## Paris\n${list(3)}`, "failed"],
    ["another group in its place", named, `## Paris\n${list(3)}\n## Oslo\n${list(3)}`, "inconclusive"],
    [
      "a group beside the named",
      named,
      `## Paris\n${list(3)}\n## Rome\n${list(3)}\n## Trains\n${list(1)}`,
      "passed",
    ],
    ["too few groups", { ...three, groupCount: 3 }, `## Paris\n${list(3)}\n## Rome\n${list(3)}`, "failed"],
    [
      "groups in groups",
      named,
      `# France\n## Paris\n${list(3)}\n## Nice\n${list(1)}\n# Italy\n## Rome\n${list(3)}\n## Bari\n${list(1)}`,
      "passed",
    ],
    ["a column for each group", named, "| Paris | Rome |\n|-|-|\n| a | b |\n| c | d |\n| e | |", "failed"],
    [
      "even stanzas",
      { count: 2, unit: "lines", each: true, group: "stanza" },
      "# Rain\n\na\nb\n\nc\nd",
      "passed",
    ],
    ["a long stanza", { count: 2, unit: "lines", each: true }, "a\nb\n\nc\nd\ne", "failed"],
  ])("%s", async (_, options, output, status) => {
    expect(await statusOf(options, output)).toBe(status);
  });

  it("refuses groups without each", async () => {
    await expect(statusOf({ count: 3, groupCount: 2 }, "text")).rejects.toThrow(InputError);
  });
});
