import { gradesOf, listOf } from "@crosscheck/core/testing/scripted-model";
import { auditJudges } from "@crosscheck/server/judges/testing/audit-judges";
import { expect } from "@playwright/test";
import { expectSound } from "./expect-sound";
import { card, confirm, finishedRun, send, test, visit } from "./fixtures";

const tone = { quote: "Apples are worth", reason: "Friendly enough.", score: 9 };
const priced = { quote: "", reason: "No price is given.", answer: "no" };

test.use({
  models: {
    qwen3: { tools: true, reply: () => ({ text: listOf(5) }) },
    "qwen2.5": auditJudges.lenient,
    harsh: { reply: (_, call) => ({ text: gradesOf(5, {}, call % 2 ? "Figs are worth" : "Mangoes") }) },
    grocer: { reply: () => ({ text: JSON.stringify({ "warm-tone": tone, priced }) }) },
  },
});

test("a judge that fails its audit is flagged, and a split panel shows each vote", async ({ page }) => {
  await visit(page, "/judges");
  await page.getByRole("button", { name: "Audit a judge" }).click();
  await page.getByLabel("Judge", { exact: true }).selectOption("ollama/qwen2.5");
  await page.getByLabel("How many").fill("1");
  await page.getByRole("button", { name: "Start the audit" }).click();
  await expect(card(page, "Result")).toContainText("It passed 8 of 8 damaged drafts.");
  await expect(card(page, "By defect").getByRole("row", { name: /cut-off/ })).toContainText(/0 of 1.*1 of 1/);
  await expectSound(page);
  await page.getByRole("link", { name: /^Spend/ }).click();
  await expect(page.getByRole("link", { name: "One test of a judge" })).toBeVisible();
  await expect(card(page, "12 settled calls")).toBeVisible();

  await visit(page, "/new?mode=verify");
  await page.getByLabel("Task", { exact: true }).fill("List 5 fruits.");
  for (const name of ["A wrong count", "A wrong token estimate"])
    await page.getByRole("button", { name }).click();
  await visit(page, "/new");
  await page.getByLabel("Judge", { exact: true }).selectOption("");
  await visit(page, "/new");
  await expect(page.getByLabel("Judge", { exact: true })).toHaveValue("");
  await page.getByRole("button", { name: "Bring it back" }).click();
  await expect(page.getByLabel("Task", { exact: true })).toHaveValue("List 5 fruits.");
  await page
    .getByLabel("Judge", { exact: true })
    .selectOption({ label: "ollama/qwen2.5 (failed its audit)" });
  await expect(page.getByRole("status").filter({ hasText: "failed its audit" })).toContainText("qwen family");
  await page.getByText("Rubric, panel and planner").click();
  await page.getByRole("button", { name: "Add to the panel" }).click();
  await page.getByLabel("Panel member 2", { exact: true }).selectOption("ollama/harsh");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText(
    "The judges disagree: passed by ollama/qwen2.5 (9), failed by ollama/harsh (5)",
  );
  await expect(card(page, "Panel")).toContainText(
    "Reply 1 was refused: the draft does not contain what it quoted",
  );
  await expect(page.locator("mark", { hasText: "Figs are worth" })).toBeVisible();
  await expect(page.getByText(/both of the qwen family/)).toBeVisible();
  await expectSound(page);
});

test("a rubric is loaded, tried on past runs, saved and versioned", async ({ page, site }) => {
  const id = await finishedRun(page, site, {
    task: "List 5 market fruits.",
    output: listOf(5),
    judge: "ollama/qwen2.5",
  });
  await send(page, site, `/api/v1/runs/${id}/reviews`, { outcome: "bad", note: "No prices." });
  await visit(page, "/judges/new-rubric");
  const file = (text) => ({ name: "shop.yaml", mimeType: "text/yaml", buffer: Buffer.from(text) });
  await page.locator("input[type=file]").setInputFiles(file("id: shop"));
  await expect(page.getByRole("main").getByRole("alert")).toContainText("shop.yaml is not a valid rubric");
  await page
    .locator("input[type=file]")
    .setInputFiles(file("id: shop\ncriteria: [{id: warm-tone, question: Is it warm}]"));
  await expect(page.getByLabel("Rubric id")).toHaveValue("shop");
  await page.getByRole("button", { name: "Add a required criterion" }).click();
  await card(page, "Required criteria").getByLabel("Name").fill("Priced");
  await card(page, "Required criteria").getByLabel("Question").fill("Does each item have a price?");

  await visit(page, "/judges/new-rubric");
  await page.getByLabel("Judge", { exact: true }).selectOption("ollama/grocer");
  await page.getByRole("button", { name: "Try it" }).click();
  await expect(card(page, "Try it on past runs")).toContainText(
    "It agrees with 1 of 1 review, where the first verdicts agreed with 0.",
  );
  await expectSound(page);
  await page.getByRole("button", { name: "Save the rubric" }).click();
  await page.getByRole("link", { name: "Edit", exact: true }).click();
  await page.getByLabel("Anchors").fill("nine: glowing");
  await page.getByRole("button", { name: "Save as a new version" }).click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(
    "An anchor of warm-tone cannot be read",
  );
  await page.getByRole("button", { name: "Discard edits" }).click();
  await confirm(page, "Discard");
  await expect(page.getByLabel("Anchors")).toHaveValue("");
  await page.getByLabel("Anchors").fill("9: glowing");
  await page.getByRole("button", { name: "Save as a new version" }).click();
  await expect(page.getByRole("heading", { name: "shop, version 2" })).toBeVisible();
  await expectSound(page);

  await visit(page, "/judges/rubrics/shop/edit");
  await page.getByLabel("Anchors").fill("9: radiant");
  const rubric = { id: "shop", criteria: [{ id: "warm-tone", question: "Is it kind?" }] };
  await send(page, site, "/api/internal/rubrics", { rubric, replaces: 2 });
  await visit(page, "/judges/rubrics/shop/edit");
  await expect(page.getByText("You began these edits at version 2")).toBeVisible();
  await page.getByRole("button", { name: "Save as a new version" }).click();
  await confirm(page, "Replace version 3");
  await expect(page.getByRole("heading", { name: "shop, version 4" })).toBeVisible();

  await visit(page, "/judges");
  await expect(card(page, "ollama/qwen2.5")).toContainText("Too few reviews to tell");
  await expectSound(page);
});
