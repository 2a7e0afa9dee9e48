import { expect, it } from "vitest";
import { refuseCutPrompt } from "./cut-prompt";

const request = { messages: [{ role: "user", content: "word ".repeat(2500) }] };
const reading = (inputTokens) => () => refuseCutPrompt("lab/m", request, { usage: { inputTokens } }, "");

it.each([2048, 2050])("voids a reply to 2,500 words of which %i tokens were read", (read) => {
  expect(reading(read)).toThrow("cut the prompt");
});

it.each([2400, 4096, 4098])("keeps one of which %i were", (read) => {
  expect(reading(read)).not.toThrow();
});
