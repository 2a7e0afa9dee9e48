import { expect, test } from "vitest";
import { formatTags, mergeTags, parseTagHeader, parseTypedTags, tagsSchema } from "./tags";

test.each([
  [undefined, {}],
  [" a=b , prompt version = 3,", { a: "b", "prompt version": "3" }],
  ["query=a=b,share=50%", { query: "a=b", share: "50%" }],
  ["customer=M%C3%BCller%2C Inc,constructor=x", { customer: "Müller, Inc", constructor: "x" }],
])("reads the header %s", (header, tags) => {
  expect(parseTagHeader(header)).toEqual(tags);
  expect(parseTagHeader(formatTags(parseTagHeader(header)))).toEqual(tags);
});

test.each([
  ["search", /"search" has no value/],
  ["a=", /value is empty/],
  ["a=1,a=2", /two values/],
  ["__proto__=x", /cannot name a tag/],
  ["a=%00", /plain text/],
  [`a=${"x".repeat(201)}`, /limit of 200/],
  [Array.from({ length: 11 }, (_, index) => `t${index}=x`).join(), /limit of 10/],
])("refuses the header %s", (header, error) => {
  expect(() => parseTagHeader(header)).toThrow(error);
});

test("numbers and flags become text, and later tags win", () => {
  expect(mergeTags({ a: "1", b: "x" }, null, tagsSchema.parse({ a: 2, c: true }))).toEqual({
    a: "2",
    b: "x",
    c: "true",
  });
  expect(mergeTags({}, null)).toBeUndefined();
});

test("a typed value may hold commas", () => {
  expect(parseTypedTags("customer=Acme, Inc, feature=search, ")).toEqual({
    customer: "Acme, Inc",
    feature: "search",
  });
});
