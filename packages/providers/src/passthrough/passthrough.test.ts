import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, it } from "vitest";
import { editJson } from "./edit-json";
import { payloadOf, readFrames, utf8Of, withPayload } from "./frames";
import { messagesFormat } from "./messages-format";
import { chatFormat, responsesFormat } from "./openai-formats";
import { passedRoutes } from "./passed-routes";
import { ReplyReader } from "./reply-reader";

const seeded = { seed: 1, numRuns: 200 };
const objects = fc.dictionary(fc.constantFrom("a", "b", '"a":', "é"), fc.jsonValue());

it.each([
  ['{ "n" : 1.0e+400 }\n', { path: ["a", "b"], set: 1 }, '{ "n" : 1.0e+400 ,"a":{"b":1}}\n'],
  ['{"a":null,"s":"\\"a\\":}"}', { path: ["a", "b"], set: 1 }, '{"a":{"b":1},"s":"\\"a\\":}"}'],
  ['{"a":1,"x":{"a":2},"\\u0061":3}', { path: ["a"], set: 4 }, '{"a":1,"x":{"a":2},"\\u0061":4}'],
  ['{"a":[9007199254740993]}', { path: ["a"], append: [1, 2] }, '{"a":[9007199254740993,1,2]}'],
  ['{"a":[ ]}', { path: ["a"], append: [1] }, '{"a":[ 1]}'],
])("edits %s and keeps its other bytes", (json, edit, edited) => {
  expect(editJson(json, edit)).toBe(edited);
});

it("sets a member of any object", () => {
  const property = fc.property(objects, fc.jsonValue(), fc.nat(2), (object, set, indent) => {
    const bytes = Buffer.from(JSON.stringify(object, null, indent)).toString("latin1");
    const edited = JSON.parse(utf8Of(editJson(bytes, { path: ["a"], set })));
    expect(edited).toEqual(JSON.parse(JSON.stringify({ ...object, a: set })));
  });
  fc.assert(property, seeded);
});

it.each([
  ["events", ["data: é\n\n", ": ping\r\n\r\n", "event: x\ndata: 1\n\n", "data: rest"]],
  ["lines", ["é\n", "\n", "{}\r\n", "rest"]],
  ["whole", ["{\n\né}\n"]],
])("finds the same %s wherever the chunks end", async (framing, frames) => {
  const bytes = Buffer.from(frames.join(""));
  for (const size of [1, 2, 3, 5, 100]) {
    const chunks = Array.from({ length: bytes.length }, (_, at) =>
      bytes.subarray(at * size, (at + 1) * size),
    );
    const found = await Readable.from(readFrames(Readable.from(chunks), framing)).toArray();
    expect(found.flat().map(utf8Of)).toEqual(frames);
  }
});

it("reads and replaces data on several lines", () => {
  const frame = 'event: x\r\ndata:{"a":\r\ndata: 1}\r\n\r\n';
  expect([payloadOf(frame), withPayload(frame, "{}")]).toEqual(['{"a":1}', "event: x\r\ndata: {}\r\n\r\n"]);
});

function read(format, ...events) {
  const reader = new ReplyReader(format, "openai", true);
  for (const event of events) reader.read(event);
  return reader.finish(false);
}

it("reads the first of several choices", () => {
  const chunk = (index, content, reason) => ({
    choices: [{ index, delta: { content }, finish_reason: reason }],
  });
  const { answer } = read(chatFormat, chunk(0, "a"), chunk(1, "b", "stop"), chunk(0, "c", "length"));
  expect(answer).toMatchObject({ text: "ac", stop: "length" });
});

it("keeps what the provider's own tools did, and finds no answer in a turn that waits for the client's", () => {
  const text = { type: "text", text: "Found" };
  const content = [
    { type: "server_tool_use", id: "1" },
    { type: "web_search_tool_result", tool_use_id: "1" },
    text,
  ];
  expect(read(messagesFormat, { content, stop_reason: "end_turn" }).answer.steps).toHaveLength(2);
  expect(read(messagesFormat, { content, stop_reason: "pause_turn" }).answer).toBeNull();
  const after = (item) =>
    read(responsesFormat, { status: "completed", output: [item, { type: "message", content: [text] }] });
  expect(after({ type: "web_search_call", id: "1" }).answer).toMatchObject({
    text: "Found",
    steps: [{ id: "1" }],
  });
  expect(after({ type: "custom_tool_call", call_id: "1" })).toMatchObject({ answer: null, failure: null });
});

it("takes any request and any reply without throwing", () => {
  const names =
    "messages input system model content choices usage response message output type error done format n".split(
      " ",
    );
  const { value } = fc.letrec((tie) => ({
    value: fc.dictionary(
      fc.constantFrom(...names),
      fc.oneof(
        { maxDepth: 2 },
        fc.jsonValue({ maxDepth: 1 }),
        tie("value"),
        fc.array(tie("value"), { maxLength: 2 }),
      ),
      { maxKeys: 5 },
    ),
  }));
  const property = fc.property(value, (fields) => {
    for (const format of Object.values(passedRoutes.ollama).filter(Boolean)) {
      format.answers?.prompt(fields);
      format.answers?.followUp(fields, "a", "b");
      format.answers?.restateUsage(fields, fields);
      expect(format.outputLimit(fields) ?? 0).toBeGreaterThanOrEqual(0);
      expect(read(format, fields)).toHaveProperty("usage");
    }
  });
  fc.assert(property, seeded);
});
