import { expect, test } from "vitest";
import { InputError } from "../../input-error";
import { askedOf, findingOf } from "../../testing/try-verifier";

test.each<[string, string[]]>([
  ["Write 3 paragraphs on tides, separated by ***.", ["exactly 3 parts separated by ***"]],
  ["Offer two different replies. Put six asterisks between them.", ["exactly 2 parts separated by ******"]],
  ["Write two jokes on tides, separated by 6 asterisks (******).", ["exactly 2 parts separated by ******"]],
  ["Write 4 sections. Sections are separated with the divider:\n---", ["exactly 4 parts separated by ---"]],
  ["Write jokes and separate them with ===.", ["at least 2 parts separated by ==="]],
  ["The texts below are separated by ---. Compare them.", []],
  ["Answer in this format:\nAim\n***\nMethod\n***\nResult", []],
  ["Separate fact from fiction.", []],
])("reads %j as %j", (task, asked) => {
  expect(askedOf("parts", task)).toEqual(asked);
});

test.each<[object, string, string]>([
  [{ min: 2, max: 2 }, "One\n***\nTwo\n***", "passed"],
  [{ min: 2 }, "A ***bold*** word", "failed"],
  [{ separator: "---" }, "| a |\n| --- |\n| b |", "failed"],
  [{}, "One\n***\n***\nTwo", "failed"],
  [{ distinct: true }, "Same\n***\nSame", "failed"],
])("%j on %j is %s", async (options, output, status) => {
  expect((await findingOf("parts", options, output)).status).toBe(status);
});

test("a failure says what is wrong, where, and what to change", async () => {
  const finding = await findingOf("parts", { max: 2 }, "A\n***\nB\n***\nC");
  expect(finding).toMatchObject({
    message: "Asked for at most 2 parts separated by ***, gave 3",
    at: "C",
    repair: expect.any(String),
  });
});

test.each<object>([{ separator: " " }, { min: 3, max: 2 }])("rejects the options %j", async (options) => {
  await expect(findingOf("parts", options, "text")).rejects.toThrow(InputError);
});
