import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { configurations, intended, observeCrosscheck, recordedFile } from "./observe";

const recorded = JSON.parse(readFileSync(recordedFile, "utf8"));

test("each configuration gives promptfoo's verdicts from promptfoo's requests, and shows no key", async () => {
  for (const [index, { printed, ...ours }] of (await observeCrosscheck(configurations)).entries()) {
    const name = `${configurations[index]}`;
    expect.soft(ours, name).toEqual(intended(name, recorded[name]));
    expect.soft(printed, name).not.toMatch(/key-of-|token-of-/);
  }
});
