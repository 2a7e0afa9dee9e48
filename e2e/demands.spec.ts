import { gradesOf, listOf, proposalsOf } from "@crosscheck/core/testing/scripted-model";
import { expect } from "@playwright/test";
import { expectSound } from "./expect-sound";
import { card, finishedRun, test, visit } from "./fixtures";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const field = (page, name) => page.getByLabel(name, { exact: true });
const headline = (page) => page.getByRole("heading", { level: 1 });
const row = (page, name) => card(page, "Checks").getByRole("row", { name });

const task = "List 5 fruits in alphabetical order.";
const answer = { quote: "Bananas are worth keeping", reason: "Each name follows the last.", answer: "yes" };

test.use({
  models: {
    reader: {
      reply: () => ({
        text: proposalsOf([
          { check: "items", number: 5 },
          { check: "words", number: 80 },
        ]),
      }),
    },
    judge: { reply: () => ({ text: JSON.stringify({ ...JSON.parse(gradesOf(9)), "demand 2": answer }) }) },
  },
});

test("an unchecked run says what was not checked, and opens in the form", async ({ page, site }) => {
  const id = await finishedRun(page, site, { task, system: "You are a <b>grocer</b>.", output: listOf(5) });
  await visit(page, `/runs/${id}`);
  await expect(page.locator("main header").first()).toHaveText(/^unchecked/);
  await expect(headline(page)).toContainText('Nothing checked "in alphabetical order"');
  await expect(page.locator("[data-demand=unchecked]")).toHaveText("in alphabetical order");
  await expect(row(page, /alphabetical/)).toContainText(/not checked.*unchecked/);
  await expect(page.getByRole("button", { name: /Resume|Retry|Run again/ })).toHaveCount(0);
  await expectSound(page);

  await page.getByRole("link", { name: "Open in the form" }).click();
  await expect(field(page, "Task")).toHaveValue(task);
  await expect(field(page, "Output")).toHaveValue(listOf(5));
  await expect(field(page, "System prompt")).toHaveValue("You are a <b>grocer</b>.");
  await button(page, "Waive").click();
  await expect(button(page, "Unwaive")).toBeVisible();
  await visit(page, page.url());
  await expect(button(page, "Unwaive")).toBeVisible();
  await button(page, "Verify").click();
  await expect(headline(page)).toHaveText("Verified: 5 items; 1 demand waived; not judged");
});

test("the judge's answer on a demand has its row and its quote, in review too", async ({ page, site }) => {
  const id = await finishedRun(page, site, {
    task,
    output: listOf(5),
    judge: "ollama/judge",
    planner: "ollama/reader",
  });
  await visit(page, `/runs/${id}`);
  await expect(headline(page)).toContainText("1 demand met by the judge's word");
  for (const isReview of [false, true]) {
    if (isReview) await button(page, "Review").click();
    await expect(
      card(page, isReview ? "Work" : "Output").getByTitle(/for “in alphabetical order”: met/),
    ).toHaveText(answer.quote);
    await expect(page.getByTitle("Left to the judge")).toHaveText("in alphabetical order");
    await expect(row(page, /alphabetical/)).toContainText(
      /the judge says yes.*Each name follows the last.*Bananas.*passed/,
    );
    await expectSound(page);
  }
});

test("a planner's checks bear its name, and what code refused is shown", async ({ page }) => {
  await visit(page, "/new?mode=verify");
  await field(page, "Task").fill("Nombra 5 frutas de España.");
  await field(page, "Output").fill(listOf(4));
  await page.locator("summary", { hasText: "planner" }).click();
  await field(page, "Planner").selectOption("ollama/reader");
  await expect(card(page, "Plan")).toContainText("The planner will try to make checks for 1 demand");
  await button(page, "Verify").click();
  await expect(headline(page)).toHaveText("Asked for 5 items, gave 4");
  await expect(row(page, /^5 items/i)).toContainText("Planned by ollama/reader");
  await expect(page.getByTitle("Checked by code")).toContainText("Nombra 5 frutas");
  await expect(card(page, "Planner").getByRole("listitem")).toHaveText([
    /5 items.*Accepted/,
    /80 words.*Refused by code/,
  ]);
  await expect(card(page, "Calls").getByRole("row").last()).toContainText(/^plan.*reader/i);
  await expectSound(page);
});
