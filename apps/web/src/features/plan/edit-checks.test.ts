import { ownChecks } from "@crosscheck/core/case/plan";
import { makePlan } from "@crosscheck/core/planner/make-plan";
import { previewPlan } from "@crosscheck/core/preview/preview-plan";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { expect, it } from "vitest";
import { checkRows } from "./check-rows";
import { editChecks } from "./edit-checks";
import { changeOption, readOption } from "./option-fields";
import { editsLeft, isAnotherTask } from "./plan-edits";

/** An editor on a link so slow that it never gets a second preview. */
function editorOf(task: string, preview = previewPlan({ task }, builtInVerifiers)) {
  const edits = { checks: [] };
  const row = (asked: string) => checkRows(preview, edits).find((row) => row.asked === asked);
  return {
    edits,
    row,
    asked: () => ownChecks(makePlan({ task, ...edits }, builtInVerifiers)).map(({ asked }) => asked),
    count(asked: string, count: number) {
      const { given } = row(asked);
      const options = changeOption(given.options, "count", count);
      edits.checks = editChecks(preview, edits).set(row(asked), { ...given, options });
    },
    add(check) {
      edits.checks = editChecks(preview, edits).add(check).checks;
    },
    remove(asked: string) {
      edits.checks = editChecks(preview, edits).remove(row(asked));
    },
    turnOn(asked: string) {
      edits.checks = editChecks(preview, edits).turnOn(row(asked));
    },
  };
}

it("keeps an edited check's file", () => {
  const editor = editorOf("Write 3 pros to pros.md and 4 cons to cons.md");
  editor.count("4 items in cons.md", 3);
  expect(editor.asked().slice(-2)).toEqual(["3 items in pros.md", "3 items in cons.md"]);
});

it("keeps both checks, and their files, where two have the same words", () => {
  const twin = (file) => ({
    given: { verifier: "item-count", options: { min: 3, max: 3 }, demand: "3 tips", file },
    origin: "task",
    asked: `3 items in ${file}`,
    demands: ["3 tips"],
  });
  const editor = editorOf("Write 3 tips to a.md and 3 tips to b.md", {
    checks: [twin("a.md"), twin("b.md")],
    waivers: [],
  });
  editor.count("3 items in b.md", 4);
  expect(editor.asked().slice(-2)).toEqual(["3 items in a.md", "4 items in b.md"]);
});

it("keeps a check's id while others go, and while it is edited", () => {
  const editor = editorOf("List 3 pros, 4 cons and 2 risks");
  const { id } = editor.row("4 items");
  editor.remove("3 items");
  editor.count("4 items", 5);
  expect(editor.row("4 items").id).toBe(id);
  expect(editor.asked()).toEqual(["5 items", "2 items"]);
  editor.remove("2 items");
  expect(editor.asked()).toEqual(["5 items"]);
});

it("leaves no edit once a check is turned on again", () => {
  const editor = editorOf("List 3 pros and 4 cons");
  editor.remove("3 items");
  editor.turnOn("3 items");
  expect(editor.edits.checks).toEqual([]);
});

it("adds a check beside those that its verifier has read", () => {
  const editor = editorOf("List 3 pros and 4 cons");
  editor.add({ verifier: "item-count", options: { count: 2, unit: "sections" } });
  expect(editor.asked()).toEqual(["3 items", "4 items", "2 sections"]);
  editor.remove(null);
  expect(editor.edits.checks).toEqual([]);
});

it.each([
  [{ min: 5, max: 5 }, "count", 4, { min: 4, max: 4 }],
  [{ count: 5 }, "min", 3, { min: 3, max: 5 }],
  [{ max: 50 }, "about", 40, { about: 40 }],
  [{ about: 40 }, "max", 50, { max: 50 }],
])("changes %j by %s %d", (options, name, value, changed) => {
  expect(changeOption(options, name, value)).toEqual(changed);
});

it.each([
  ["number", "4x"],
  ["number", "Infinity"],
  ["json", '{"type":'],
])("hands over a %s field's %j for the server to refuse", (kind, text) => {
  expect(readOption({ kind }, text)).toBe(text);
});

it("ends an edit with its words", () => {
  const edits = { checks: [{ demand: "3 pros" }, { demand: "4 cons" }, {}], waive: ["3 pros"] };
  expect(editsLeft(edits, { task: "List 3 pros and 4 cons" }, { task: "List 13 pros and 4 cons" })).toEqual({
    checks: [{ demand: "4 cons" }, {}],
    waive: [],
  });
});

it.each([
  ["List 5 fruits.", "", true],
  ["List 5 fruits and save them to a.md", "List 7 birds", true],
  ["List 5 fruits.", "L", true],
  ["List 5 fruits.", "List 6 fruits.", false],
  [`Summarise this in 20 words: ${"text ".repeat(99)}`, "Summarise this in 20 words: ", false],
  ["", "L", false],
])("tells another task from a reworded one: %#", (before, after, isAnother) => {
  expect(isAnotherTask(before, after)).toBe(isAnother);
});
