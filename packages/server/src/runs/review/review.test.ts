import { expect, it } from "vitest";
import { standingReview } from "./review";

const step = (action, name, note) => ({
  action,
  outcome: "good",
  note,
  author: { name },
  createdAt: new Date(0),
});

it.each([
  ["", "Admin", "Miscounted"],
  ["Looks fine", "Admin", "Looks fine\n\nMiscounted"],
  ["Looks fine", "Member", "Looks fine\n\nMember adds: Miscounted"],
])("keeps the note %j when %s explains the decision", (first, explainer, note) => {
  const steps = [step("decided", "Admin", first), step("explained", explainer, "Miscounted")];
  expect(standingReview("failed", steps)).toMatchObject({ author: "Admin", note });
});
