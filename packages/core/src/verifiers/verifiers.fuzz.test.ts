import fc from "fast-check";
import { expect, test } from "vitest";
import { workspacePath } from "../case/workspace-path";
import { makePlan } from "../planner/make-plan";
import { checkOutput } from "../testing/check-output";
import { expectInside, fuzzSettings, jumbleOf, mutationOf, unlessRefused } from "../testing/fuzz";
import { answerPieces, soundTasks, taskPieces } from "../testing/fuzz-grammar";
import { type Block, parseDocument } from "../text/document";
import { fence, unfence } from "../text/fence";
import { markdownLines } from "../text/markdown-lines";
import { separateAnswer } from "../text/separate-answer";
import { readTaskText } from "../wording/task-text";
import { builtInVerifiers } from "./built-in-verifiers";

const tasks = fc.oneof(jumbleOf(taskPieces, " "), mutationOf(soundTasks));
const answers = fc.oneof(jumbleOf(answerPieces, "\n"), jumbleOf(answerPieces, " "));

test("a plan quotes its task, and its checks can be given back as they are", async () => {
  await fc.assert(
    fc.asyncProperty(tasks, async (task) => {
      expect(readTaskText(task).instructions).toHaveLength(task.length);
      const plan = await unlessRefused(() => makePlan({ task }, builtInVerifiers));
      for (const { verifier, options, source, asked } of plan?.checks ?? []) {
        expectInside(source?.range, task);
        expect(asked).not.toMatch(/undefined|NaN|Infinity/);
        const schema = builtInVerifiers.find(({ id }) => id === verifier)?.options;
        expect(schema?.parse(JSON.parse(JSON.stringify(options)))).toEqual(options);
      }
    }),
    fuzzSettings(400),
  );
});

test("no answer breaks a verifier, and every finding points into the text that it names", async () => {
  const files = fc.option(fc.dictionary(fc.constantFrom("out/a.md", "b.json", "c.csv"), answers), {
    nil: undefined,
  });
  await fc.assert(
    fc.asyncProperty(tasks, answers, files, async (task, output, files) => {
      const checked = await unlessRefused(() =>
        checkOutput({ task, output, files, context: "The tide is high" }),
      );
      for (const { message, range, file, items = [] } of checked?.findings ?? []) {
        expect(message).not.toMatch(/the verifier (?:broke|reported nothing)|undefined|NaN/);
        for (const place of [range, ...items])
          expectInside(place, file === null ? output : (files?.[file] ?? ""));
      }
      for (const { range } of checked?.claims ?? []) expectInside(range, output);
    }),
    fuzzSettings(300),
  );
});

test("blocks and lines lie where their ranges say", () => {
  fc.assert(
    fc.property(answers, (text) => {
      const document = parseDocument(text);
      const walk = ({ range, children }: Block) => {
        expectInside(range, text);
        children.forEach(walk);
      };
      document.blocks.forEach(walk);
      const visible = (line: string) => line.replace(/[\s\u200B]/g, "");
      for (const line of markdownLines(document))
        expect(visible(text.slice(...line.range))).toBe(visible(line.text));
    }),
    fuzzSettings(300),
  );
});

test("a fence gives back what it was given, and thinking is cut off without changing the answer", () => {
  fc.assert(
    fc.property(answers, (text) => {
      expect(unfence(fence(text))).toBe(`${text}\n`.replaceAll("\r\n", "\n"));
      const { answer, thinking } = separateAnswer(text);
      expect(answer.length + thinking.length).toBeLessThanOrEqual(text.length);
    }),
    fuzzSettings(300),
  );
});

test("a path maps into the workspace, and mapping it again changes nothing", () => {
  const pieces = ["/", "/", "\\", "..", ".", "~", "$HOME", "C:", "file://", "a", "_up", "%USERPROFILE%"];
  fc.assert(
    fc.property(jumbleOf(pieces, "", 10), (path) => {
      const mapped = workspacePath(path);
      expect(mapped).not.toMatch(/^\/|[\\:\0]|(?:^|\/)\.\.?(?:\/|$)/);
      expect(workspacePath(mapped)).toBe(mapped);
    }),
    fuzzSettings(500),
  );
});
