import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { unknownUsage } from "../models/model";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { type CheckedExchange, checkExchange } from "./check-exchange";
import type { Exchange } from "./exchange";

interface Sample extends Partial<Pick<Exchange, "json" | "stop">> {
  system?: string;
  before?: [user: string, assistant: string];
  user: unknown;
  tool?: { name: string; arguments?: object; result: string };
  begun?: string;
  answer: string;
  times?: number;
  fails?: string;
}

const { prompts, exchanges }: { prompts: Record<string, string>; exchanges: Sample[] } = parse(
  readFileSync(new URL("production-exchanges.yaml", import.meta.url), "utf8"),
);

function check({
  system,
  before,
  user,
  tool,
  begun,
  answer,
  times,
  ...rest
}: Sample): Promise<CheckedExchange> {
  const messages = [
    system && { role: "system", content: prompts[system] ?? system },
    before?.map((content, index) => ({ role: index ? "assistant" : "user", content })),
    { role: "user", content: user },
    tool && { type: "tool", arguments: {}, ...tool, result: { text: tool.result } },
    begun && { role: "assistant", content: begun },
  ].flatMap((message): unknown => message || []);
  const end = { usage: unknownUsage, rawUsage: null, costUsd: null, durationMs: null, error: null };
  const call = { id: "1", price: null, end: { ...end, status: "completed" as const } };
  return checkExchange(
    { model: "a/b", stop: "finished", ...rest, messages, answer: answer.repeat(times ?? 1), call },
    builtInVerifiers,
  );
}

test.each(exchanges)("$system: $user is answered $answer", async (sample) => {
  const { verdict, cause, reason } = (await check(sample)).ending;
  expect(verdict === "failed" ? cause : undefined, reason).toBe(sample.fails);
});

test("a schema that cannot be checked earns no pass", async () => {
  const given = { user: "Hi", answer: '{"a": 1}' };
  expect((await check({ ...given, json: { schema: { type: "object" } } })).ending.verdict).toBe("passed");
  expect((await check({ ...given, json: { schema: { unheardOf: 1 } } })).ending.cause).toBe("unchecked");
});

const patternOf = async (system: string | undefined, user = "Hi"): Promise<string> =>
  (await check({ system, user, answer: "One 😀 two" })).pattern;

test.each([
  ["Today is Monday, 5 January 2026.", "Today is Friday, 13 March 2026."],
  ["You help Ana de Sousa (ana@example.com).", "You help Bo (bo.lind@example.org)."],
  ["You are talking to ana.", "You are talking to bo."],
  ["Ana is your customer.", "Bo Lind is your customer."],
  ["Current user: ana\nPlan: free trial", "Current user: bo\nPlan: pro"],
  ["It is 2026-01-05T10:00:00Z, you know.", "It is 2027-11-25T23:10:00Z, you know."],
  ["\nContext:\nYou can return boots.", "\nContext:\nNever wash your tent."],
])("failures are alike under a prompt with %j or %j", async (one, other) => {
  const rules = "You sell tents. Never use emojis. ";
  expect(await patternOf(rules + one, "Hi")).toBe(await patternOf(rules + other, "Hello"));
});

test("failures differ by prompt and by rule, and without a prompt by what was asked", async () => {
  const patterns = await Promise.all([
    patternOf("You sell tents. Never use emojis."),
    patternOf("You sell insurance. Never use emojis."),
    patternOf("You are a Support bot. Answer in at least 9 words."),
    patternOf("You are a Support bot. Answer in at least 9 sentences."),
    patternOf(undefined, "List 5 birds."),
    patternOf(undefined, "Name 5 rivers."),
  ]);
  expect(new Set(patterns).size).toBe(patterns.length);
  expect(await patternOf(undefined, "List 4 fish.")).toBe(patterns[4]);
});
