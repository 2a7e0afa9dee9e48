import { expect, test } from "vitest";
import { tool } from "../../testing/scripted-steps";
import { parseDocument } from "../../text/document";
import { findUnsourced } from "./find-unsourced";

const marked = (source, answer, more = {}) =>
  findUnsourced({
    task: "Answer for order 9911.",
    context: source === null ? [] : [{ name: "Notes", content: source }],
    transcript: null,
    stop: null,
    deliverable: parseDocument(answer),
    deliverablePath: null,
    ...more,
  }).map(({ text }) => text);

test.each([
  ["1,200 units", "1200, 1.2k, 1,200.00, 1 200, 1.200 and 1.2 thousand"],
  ["1.2k", "1,200"],
  ["EUR 1.234,50", "€1,234.50 or EUR1234.5"],
  ["revenue 4,213,870", "$4.2 million, $4.21M"],
  ['{"rate":0.15,"ids":[101,202]}', "15%, 15 percent, 101 and 202"],
  ["2026-03-03", "3 March 2026, March 3rd, 2026, Mar. 3, 3/3/26, 03.03.2026, in March 2026, in 2026"],
  ["the 4th of July 2025", "2025-07-04, 7/4/2025 or 4-Jul-2025."],
  ["2026-03-03T14:30:00Z", "on 3 March at 2:30 pm, or 14:30"],
  ["ticket ORD-4417", "ord4417, ORD_4417, #4417"],
  ["id 3f2a9c1e-77b0-4c1d-9a55-0123456789ab", "3F2A9C1E-77B0-4C1D-9A55-0123456789AB"],
  ["within thirty days, v2.14.1", "a 30-day limit in 2.14.1"],
  ['{"text":"total:\\n450"}', "450"],
  [
    "Nothing.",
    "Order 9911 has 3 parts [1][12], in UTF-8, for COVID-19.\n\n10. Ten\n**11.** More\n## 2.1 Part\nStep 12: go",
  ],
  ["Nothing.", "```python\nport = 8080\n```"],
])("%s backs %s", (source, answer) => {
  expect(marked(source, answer)).toEqual([]);
});

test.each([
  ["1,200 units", "1,250 units, 120 or 12,000", ["1,250", "120", "12,000"]],
  ["600,000", "1 million", ["1 million"]],
  ["$19.99", "$19.90, or $5 in 7 days", ["19.90", "5", "7"]],
  ["2026-03-03", "By 4 March 2026, 2026-04-03 or 3 May.", ["4 March 2026", "2026-04-03", "3 May"]],
  ["at 14:30", "at 15:30", ["15:30"]],
  ["ORD-4417", "ORD-4471, INV-4417 and 1Z999AA10", ["ORD-4471", "INV-4417", "1Z999AA10"]],
  ["12345678901234567890", "12345678901234567891", ["12345678901234567891"]],
  ["Up 12%.", '1. Up 21%.\n```json\n{"total": 88}\n```', ["21%", "88"]],
])("%s does not back %s", (source, answer, texts) => {
  expect(marked(source, answer)).toEqual(texts);
});

test("a tool's result is a source, and what the model wrote is none", () => {
  const transcript = [tool("refund", { amount: 75 }, { balance: 120 })];
  expect(marked(null, "Refunded $75, leaving $120.", { transcript })).toEqual(["75"]);
});

test("marks nothing without context or a tool's result", () => {
  expect(marked(null, "It was 1969.")).toEqual([]);
  const transcript = [tool("write_file", {}, "Saved")];
  expect(marked(null, "It was 1969.", { transcript, stop: "finished" })).toEqual([]);
});
