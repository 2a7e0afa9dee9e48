import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../testing/scratch-folder";
import { logLines } from "./log-lines";

test("reads lines across chunks, in any script, and from the middle of a character", async () => {
  const path = join(await scratchFolder(), "log.jsonl");
  const lines = ["✓ first", "plain", "", "é→😀".repeat(100_000), "half"];
  writeFileSync(path, lines.join("\n"));
  expect([...logLines(path)]).toEqual(lines);
  expect([...logLines(path, 2)]).toEqual(["\uFFFD first", ...lines.slice(1)]);
});
