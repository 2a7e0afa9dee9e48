import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { configurations, intended, observeCrosscheck, recordedFile } from "./observe";

const recorded = JSON.parse(readFileSync(recordedFile, "utf8"));

test.each(configurations)(
  "%s gives promptfoo's verdicts from promptfoo's requests, and shows no key",
  async (name) => {
    const { printed, ...ours } = await observeCrosscheck(name);
    expect(ours).toEqual(intended(name, recorded[name]));
    expect(printed).not.toMatch(/key-of-|token-of-/);
  },
);
