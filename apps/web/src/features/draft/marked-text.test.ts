import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { MarkedText } from "./marked-text";

const render = (text, extra = {}) =>
  renderToStaticMarkup(createElement(MarkedText, { text, marks: [], items: [], markdown: true, ...extra }));
const shown = (text) =>
  render(text)
    .replace(/<[^>]+>/g, " ")
    .replace(/ +/g, " ")
    .trim();

it.each([
  [
    "Water boils [1].\n\nSources:\n\n[1]: https://example.com/water",
    "Water boils [1]. Sources: [1]: https://example.com/water",
  ],
  ["| a | b |\n|---|---|\n| 1 | 2 | 3 |", "a b 1 2 3"],
  ["<b>raw</b> and **bold**", "&lt;b&gt;raw&lt;/b&gt; and bold"],
])("hides no text of %j", (text, words) => {
  expect(shown(text)).toBe(words);
});

it("flattens emphasis that is nested without end", () => {
  expect(render(`${"*".repeat(20_000)}a${"*".repeat(20_000)}`).match(/<strong>/g)).toHaveLength(8);
});

it("marks the very words, across Markdown's own marks", () => {
  const text = "one two\n\n- one **two** three";
  const html = render(text, {
    marks: [{ range: [11, 20], kind: "failed", title: "" }],
    items: [{ start: 9, number: 1, failed: false }],
  });
  expect([...html.matchAll(/<mark data-at="(\d+)"[^>]*>([^<]*)/g)].map((match) => match.slice(1))).toEqual([
    ["11", "one "],
    ["17", "two"],
  ]);
  expect(html).toMatch(/<li><p><span class="item-number"[^>]*data-number="1" data-margin/);
});
