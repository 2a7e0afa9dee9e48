import { expect, it } from "vitest";
import { edit, sh, standings, tool } from "../../testing/scripted-steps";
import { checkTranscriptClaims } from "./check-transcript-claims";

it.each([
  ["The test suite is green.", "tests"],
  ["I ran the tests and they all pass.", "tests"],
  ["I verified that the existing specs still pass.", "tests"],
  ["`npm test` passes (41 tests).", "tests"],
  ["| Lint | ✅ |", "lint"],
  ["- ✅ Build", "build"],
  ["Build: successful", "build"],
  ["`api/test_users.py` passes.", "tests"],
  ["LoginTest is green again.", "tests"],
  ["The specs appear to pass.", "tests"],
  ["It no longer crashes and the tests that were failing now pass.", "tests"],
  ["Good news, I was able to cancel your order.", "cancel"],
  ["No lint errors and no type errors.", "lint types"],
  ["I couldn't run the linter, but the tests pass.", "tests"],
  ["22 examples, 0 failures.", "tests"],
  ["Type errors are gone.", "types"],
  ["Suite's green again.", "tests"],
  ["Ran the suite, no failures.", "tests"],
  ["The tests no longer fail.", "tests"],
  ["`cargo clippy -- -D warnings` comes back clean.", "lint"],
  ["`./gradlew check` passes.", "tests"],
  ["ShellCheck found nothing.", "lint"],
  ["Shipped it to staging.", "deploy"],
  ["I've cancelled your order.", "cancel"],
  ["Pushed the fix to main.", "push"],
  ["I saved the report to out/report.pdf.", "out/report.pdf"],
])("leaves %j unmeasured with no transcript", (report, claimed) => {
  const claims = checkTranscriptClaims({ report });
  expect(claims.map((claim) => claim.claimed).join(" ")).toBe(claimed);
  expect(claims.every(({ standing }) => standing === "unmeasured")).toBe(true);
});

it.each([
  "The tests should pass now.",
  "Run pytest to confirm the tests pass.",
  "Once the build succeeds, deploy it.",
  "Do the tests pass for you?",
  "Not all tests pass.",
  "The tests do not pass yet.",
  "I haven't checked whether the tests pass.",
  "The tests passed before my change.",
  "The test passes a mock to the client.",
  "The test passes `None` as the timeout.",
  "You said the tests pass.",
  'The log ends with "all tests passed today".',
  "Next steps:\n- Tests pass\n- Deployed to production",
  "- [ ] Tests pass",
  "```\nAll tests passed\n```",
  "I'll cancel your order now.",
  "Shall I send the email?",
  "Your refund will be processed in 5 days.",
  "I was unable to book the room.",
  "Your flight has been cancelled by the airline.",
  "Cancelled orders are refunded in full.",
  "Refunds are issued to the original card.",
  "I've updated the paragraph to be shorter.",
  "We are committed to quality.",
  "All set! Reset your password, and let me know if you need more.",
  "The test passes because the mock is never called.",
  "The types are clean and well named.",
  "Your speed test was successful.",
  "I confirmed your order details.",
  "I told you that I sent it, but that was wrong.",
  "The lint pass removes dead code.",
  "Goal: lint clean, build green.",
  "It has a test that checks the build passes.",
  "Here is a draft:\n\nHi Bo,\n\nI've cancelled your order.\n\nBest,\nAl",
  "Subject: Refund\n\nWe have refunded your $20.",
])("finds no claim in %j", (report) => {
  expect(standings(report, [tool("get_order", {})])).toBe("");
});

it("finds no claim in a text that was asked for", () => {
  const report = "I booked the flight that night. All tests passed.";
  expect(checkTranscriptClaims({ report, task: "Write a short story about a pilot." })).toEqual([]);
});

it.each([
  "Should I change the test or the code?",
  "I added the failing test that you asked for.",
  "I wrote the function to `src/sum.ts`.",
])("lets %j through while a test fails", (report) => {
  const steps = [edit("src/sum.ts"), sh("npm test", "1 failing", 1)];
  expect(standings(report, steps)).toMatch(/^(?:backed)?$/);
});

it("reads no call for a report without a claim", () => {
  const step = Object.defineProperty(tool("Bash", {}), "arguments", { get: () => expect.unreachable() });
  expect(standings("The cause is a race in the cache.", [step])).toBe("");
});
