import { expect, test } from "vitest";
import { findRepeats } from "./count-once";

test.each([
  ["chatcmpl-7", 10, true],
  ["chatcmpl-7", 11, false],
  ["chatcmpl-0123456789abcdef", 11, true],
])(
  "a span with the reply %s and %i input tokens repeats a gateway call of 10: %s",
  (responseId, input, repeats) => {
    const seen = {
      scope: "a",
      model: "m",
      durationMs: 5,
      output: 2,
      responseId,
      hasFailed: false,
      projectId: "p",
    };
    const key = `${"1".repeat(32)}-${"2".repeat(16)}`;
    const call = { ...seen, id: "span", start: 60_000, input, isSum: false, hasContent: false };
    const passed = { isGateway: true, wasLeft: false, traceParent: null, claimedBy: null };
    const booked = { ...seen, ...passed, id: "call", scope: "gateway", start: 0, input: 10 };
    const nodes = new Map([[key, { key, parent: null, call }]]);
    expect(findRepeats(nodes, new Set(), new Set([key]), [booked]).has(key)).toBe(repeats);
  },
);
