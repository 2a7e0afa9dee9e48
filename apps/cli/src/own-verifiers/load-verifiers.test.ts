import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { verifyCase } from "@crosscheck/core";
import { expect, test } from "vitest";
import { scratchFolder } from "../testing/scratch-folder";
import { containVerifier } from "./contain-verifier";
import { loadVerifiers } from "./load-verifiers";

test.each([
  [null, /own\.mjs: there is no such file/],
  ["export const = 1", /own\.mjs could not be loaded: .*Unexpected token/s],
  ['import "not-installed";', /could not be loaded: Cannot find module 'not-installed'$/],
  ["export default () => true;", /exports no verifier/],
  ["export default { verify() {} };", /is not valid.*id: Give a name/s],
  ['export default { id: "a", options: {}, verify() {} };', /options: Give z\.object/],
  ['export default { id: "json", verify() {} };', /the id "json", which is taken/],
])("refuses %s", async (source, message) => {
  const file = join(await scratchFolder(), "own.mjs");
  if (source !== null) await writeFile(file, source);
  await expect(loadVerifiers([file])).rejects.toThrow(message);
});

test("a reader that never returns is stopped, and its check is inconclusive", async () => {
  const read = () => {
    for (;;);
  };
  const endless = containVerifier({ id: "endless", title: "Endless", read }, {}, 5);
  const run = await verifyCase({ task: "Greet.", output: "Hello" }, [endless]);
  expect(run).toMatchObject({
    verdict: "inconclusive",
    cause: "endless",
    reason: expect.stringContaining("timed out"),
  });
});
