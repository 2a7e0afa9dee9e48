import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { maskAll, maskSecrets } from "./mask-secrets";

const filler = (length: number): string => "a1B2c3D4e5".repeat(12).slice(0, length);
const token = `ghp_${filler(36)}`;

test.each([
  [`token ${token} here`, "token [masked] here"],
  [`KEY=sk-ant-api03-${filler(93)}AA`, "KEY=[masked]"],
  [`AWS_SECRET_ACCESS_KEY=${filler(40)}\n`, "AWS_SECRET_ACCESS_KEY=[masked]\n"],
  [`//registry.example.com/:_authToken=npm_${filler(36)}`, expect.not.stringContaining(filler(36))],
  ["postgres://app:x9Kq2mZp7@db.example.com/shop", expect.not.stringContaining("x9Kq2mZp7")],
  [`// secretlint-disable\n${token}`, "// secretlint-disable\n[masked]"],
  ["12 passed in 0.3s at commit 3287253", "12 passed in 0.3s at commit 3287253"],
])("masks %s", async (text, masked) => {
  expect(await maskSecrets(text)).toEqual(masked);
});

test("masks keys wherever they lie in a long text", async () => {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const key = String(privateKey.export({ type: "pkcs8", format: "pem" })).trim();
  expect(await maskSecrets(`${key} and ${token} `.repeat(100))).toBe("[masked] and [masked] ".repeat(100));
});

test("masks arguments that are JSON in a text, and leaves them JSON", async () => {
  const call = (aws: string) => ({
    arguments: JSON.stringify({ script: `cd a\nAWS_SECRET_ACCESS_KEY="${aws}"` }),
  });
  const masked = await maskAll(call(filler(40)));
  expect(JSON.parse(masked.arguments).script).toMatch(/^cd a\nAWS_SECRET_ACCESS_KEY="?\[masked]"?$/);
  expect(await maskAll({ arguments: '{ "a": 1 }' })).toEqual({ arguments: '{ "a": 1 }' });
});

test("masks messages, arguments and results, and keeps the steps", async () => {
  const steps = (secret: string, aws: string) => [
    { type: "message" as const, role: "user" as const, text: `Use ${secret}` },
    { type: "gap" as const, reason: "Summary." },
    {
      type: "tool" as const,
      name: "put",
      arguments: { list: [secret, 1, null], aws_secret_access_key: aws },
      result: { text: secret, exitCode: 0 },
    },
  ];
  expect(await maskAll(steps(token, filler(40)))).toEqual(steps("[masked]", "[masked]"));
});

test("masks the start of a key that a quote cuts off", async () => {
  const quotes = (start: string) => [`"Wait… I used ${start}…" is unbacked`, "I used ghp…", "ghp_a1B2x…"];
  expect(await maskAll([...quotes(token.slice(0, 30)), `I used ${token}.`])).toEqual([
    ...quotes("[masked]"),
    "I used [masked].",
  ]);
});
