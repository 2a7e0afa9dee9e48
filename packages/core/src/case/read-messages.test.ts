import { expect, test } from "vitest";
import { readMessages } from "./read-messages";

const ask = { role: "user", content: "Refund it." };
const steps = (result: object) => [
  { type: "message", role: "user", text: "Refund it." },
  { type: "message", role: "assistant", text: "On it." },
  { type: "tool", name: "refund", arguments: { id: 7 }, result },
];
const called = { name: "refund", arguments: '{"id":7}' };

test.each([
  [
    "OpenAI Chat",
    [
      { role: "assistant", content: "On it.", tool_calls: [{ id: "a", function: called }] },
      { role: "tool", tool_call_id: "a", content: "ok" },
    ],
  ],
  [
    "OpenAI's older functions",
    [
      { role: "assistant", content: "On it.", function_call: called },
      { role: "function", name: "refund", content: "ok" },
    ],
  ],
  [
    "OpenAI Responses",
    [
      { type: "reasoning", summary: [] },
      { type: "message", role: "assistant", content: [{ type: "output_text", text: "On it." }] },
      { type: "function_call", call_id: "a", ...called },
      { type: "function_call_output", call_id: "a", output: [{ type: "input_text", text: "ok" }] },
    ],
  ],
])("reads %s", (_, messages) => {
  expect(readMessages([ask, ...messages])).toEqual(steps({ text: "ok" }));
});

test("reads Anthropic Messages, without thinking, and takes no tool result for the user's words", () => {
  const content = [
    { type: "thinking", thinking: "Hm." },
    { type: "text", text: "On it." },
    { type: "tool_use", id: "a", name: "refund", input: { id: 7 } },
  ];
  const result = { type: "tool_result", tool_use_id: "a", content: "no", is_error: true };
  expect(readMessages([ask, { role: "assistant", content }, { role: "user", content: [result] }])).toEqual(
    steps({ text: "no", isError: true }),
  );
});

test("reads a call that the provider ran", () => {
  expect(readMessages([{ type: "mcp_call", id: "a", ...called, error: "down" }])).toEqual(
    steps({ text: "down", isError: true }).slice(2),
  );
});

test("answers calls that share an id in order, and keeps broken arguments as text", () => {
  const call = { id: "a", function: { name: "f", arguments: "{oops" } };
  const messages = [
    { role: "assistant", content: null, tool_calls: [call, call] },
    { role: "tool", tool_call_id: "a", content: { n: 1 } },
  ];
  expect(readMessages(messages)).toMatchObject([
    { arguments: "{oops", result: { text: '{"n":1}' } },
    { result: null },
  ]);
});

test.each([
  { role: "tool", tool_call_id: "a", content: "ok" },
  { type: "compaction", encrypted_content: "x" },
  { type: "item_reference", id: "a" },
  { role: "assistant", content: [{ type: "compaction", content: "So far" }] },
])("marks a gap for %j", (message) => {
  expect(readMessages([message])).toMatchObject([{ type: "gap" }]);
});

test("marks a gap after a call that hands work to a subagent", () => {
  const content = [{ type: "tool_use", id: "a", name: "Task", input: { prompt: "Run the tests." } }];
  expect(readMessages([{ role: "assistant", content }])).toMatchObject([{ name: "Task" }, { type: "gap" }]);
});

test.each([null, "text", { role: "robot" }])("refuses %j by its place", (message) => {
  expect(() => readMessages([ask, message])).toThrow("Message 2 needs a role");
});
