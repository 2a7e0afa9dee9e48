import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { expect, it, onTestFinished } from "vitest";
import { launch } from "../testing/crosscheck";
import { scratchFolder } from "../testing/scratch-folder";
import { releasedFormats } from "./released-formats";

it.each(releasedFormats)("runs the suite of format $version against its report", async ({ pathOf }) => {
  const ollama = await startScriptedOllama({ models: { producer: { reply: () => ({ text: "1. Figs" }) } } });
  onTestFinished(() => ollama.close());
  const cwd = await scratchFolder();
  const flags = ["--producer", "ollama/producer", "--min-pass-rate", "0", "--json-report", "new.json"];
  const { code, stderr } = await launch(
    ["suite", "run", pathOf("suite.yaml"), ...flags, "--baseline", pathOf("report.json")],
    { cwd, env: { OLLAMA_HOST: ollama.url } },
  ).ended;
  expect(code, stderr).toBe(0);

  const read = async (file) => JSON.parse(await readFile(file, "utf8"));
  const [before, now] = [await read(pathOf("report.json")), await read(join(cwd, "new.json"))];
  const idsOf = (results) => results.map(({ caseId }) => caseId).sort();
  expect([now.suite, idsOf(now.results)]).toEqual([before.suite, idsOf(before.results)]);
  const passedBefore = idsOf(before.results.filter(({ verdict }) => verdict === "passed"));
  expect(passedBefore).not.toEqual([]);
  expect(now.producers[0].comparison.brokenCases.sort()).toEqual(passedBefore);
});
