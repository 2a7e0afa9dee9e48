// Looks for input on which a reader's time grows faster than its length, by repeating a random stretch of a random text.

import { variablesIn } from "@crosscheck/core/case/template";
import { readCases } from "@crosscheck/core/input/read-cases";
import { readPriceFile } from "@crosscheck/core/input/read-price-file";
import { readRubric } from "@crosscheck/core/input/read-rubric";
import { quoteFinder } from "@crosscheck/core/judge/quote-finder";
import { readJudgeReply } from "@crosscheck/core/judge/read-judge-reply";
import { shippedRubrics } from "@crosscheck/core/judge/shipped-rubrics";
import { withholdSelf } from "@crosscheck/core/judge/withhold-self";
import { makePlan } from "@crosscheck/core/planner/make-plan";
import { checkOutput } from "@crosscheck/core/testing/check-output";
import { fuzzSettings, jumbleOf, mutationOf, unlessRefused } from "@crosscheck/core/testing/fuzz";
import { answerPieces, soundFiles, soundTasks, taskPieces } from "@crosscheck/core/testing/fuzz-grammar";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import fc from "fast-check";

type Reader = (text: string) => unknown;

const answers = fc.oneof(jumbleOf(answerPieces, "\n", 5), jumbleOf(answerPieces, " ", 4));
const settingFiles = mutationOf(["id: a\ncriteria:\n  - {id: b, question: c}\n", "a/b: {perHour: 1.5}\n"]);

const readers: [name: string, texts: fc.Arbitrary<string>, read: Reader][] = [
  [
    "task",
    fc.oneof(jumbleOf(taskPieces, " ", 8), mutationOf(soundTasks)),
    (task) => makePlan({ task }, builtInVerifiers),
  ],
  ...soundTasks.map((task, index): (typeof readers)[number] => [
    `answer to task ${index + 1}`,
    answers,
    (output) =>
      checkOutput({
        task,
        output,
        context: "tide",
        files: { "out/a.md": output, "b.json": output, "c.csv": output },
      }),
  ]),
  ["draft for a judge", answers, (text) => quoteFinder(withholdSelf(text, "p/qwen3"))("Fig … in the plum")],
  ["judge's reply", answers, (text) => readJudgeReply({ text, stop: "length" }, shippedRubrics.general)],
  ["quote", answers, (text) => quoteFinder(text)(text)],
  ["cases", mutationOf(soundFiles), (text) => readCases(Buffer.from(text), "file", builtInVerifiers)],
  ["rubric", settingFiles, (text) => readRubric(text, "file", builtInVerifiers)],
  ["prices", settingFiles, (text) => readPriceFile(text, "file")],
  ["template", mutationOf(["Say {{ first name }}."]), variablesIn],
];

const size = 20_000;

/** In milliseconds of the processor, which other work on the machine does not add to. */
async function cost(read: Reader, text: string): Promise<number> {
  const before = process.cpuUsage();
  await unlessRefused(() => read(text));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const settings = fuzzSettings(8);
/** Narrows the search to the readers with this in their names. */
const only = process.argv[2] ?? "";
const place = fc.noBias(fc.nat(999));
for (const [name, texts, read] of readers) {
  if (!name.includes(only)) continue;
  console.log(`Trying ${settings.numRuns} long texts as the ${name}`);
  const trials = fc.tuple(texts, place, fc.constantFrom(1, 1, 1, 2, 3, 5, 12, 40));
  for (const [text, at, length] of fc.sample(trials, { ...settings, seed: settings.seed++ })) {
    const start = at % (text.length || 1);
    const parts = [
      text.slice(0, start),
      text.slice(start, start + length) || " ",
      text.slice(start + length),
    ];
    const [head = "", stretch = "", tail = ""] = parts;
    const costAt = (total: number): Promise<number> =>
      cost(read, head + stretch.repeat(total / stretch.length) + tail);
    if ((await costAt(size)) < 60) continue;
    const [small, large] = [await costAt(size), await costAt(4 * size)];
    // Linear growth gives 4 and quadratic growth 16.
    if (large < 300 || large < 9 * small) continue;
    console.log(
      `${name}: ${small.toFixed(0)} ms, then ${large.toFixed(0)} ms, repeating the middle of ${JSON.stringify(parts)}`,
    );
    process.exitCode = 1;
  }
}
