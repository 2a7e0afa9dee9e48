import { readFile } from "node:fs/promises";
import { listOf } from "@crosscheck/core/testing/scripted-model";
import { withinOneMonth } from "@crosscheck/server/testing/within-one-month";
import { expect } from "@playwright/test";
import { expectSound } from "./expect-sound";
import { card, finishedRun, send, test, visit } from "./fixtures";

const task = "List 5 fruits and save them to ~/Desktop/output.md";

// A zone whose days start off the hour, and in which no day ends while these tests run.
const [timezoneId, zoneName] =
  new Date().getUTCHours() < 17
    ? ["Asia/Kathmandu", /in Asia\/Kat/]
    : ["Australia/Eucla", /in Australia\/Eucla/];
test.use({ timezoneId });

const tile = (page, label) => page.getByRole("main").getByRole("link", { name: new RegExp(`^${label}`) });

test("local calls lead with tokens, are priced in one step, and every figure opens its calls", async ({
  page,
  site,
}) => {
  await visit(page, "/costs");
  await expect(page.getByText("No calls in this period")).toBeVisible();
  // A draft and its repair, of 510 tokens each.
  await finishedRun(page, site, { task, producer: "ollama/writer" });
  await visit(page, "/costs");
  await expect(card(page, "Tokens over time")).toContainText(zoneName);
  await expect(tile(page, "Tokens per verified result")).toContainText("1,020");
  await expect(card(page, "By model")).toContainText("Unpriced");

  await page.getByLabel("Hosted model", { exact: true }).selectOption("openai/gpt-4o-mini");
  await expect(page.getByText("An approximation: about $0.000225 in all")).toBeVisible();

  await page.getByRole("button", { name: "Set price of ollama/writer" }).click();
  await page.getByLabel("Input price").fill("1000");
  await page.getByLabel("Output price").fill("1,5");
  await page.getByLabel("Also price all its earlier unpriced calls").check();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(
    "Output price: Write dollars as a plain number",
  );
  await page.getByLabel("Output price").fill("1000");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(tile(page, "Cost per verified result")).toContainText("$1.02");
  await expect(tile(page, "On drafts thrown away")).toContainText("50%");

  await tile(page, "On drafts thrown away").click();
  await expect(card(page, "2 settled calls")).toContainText("430 in, 80 out · $0.51");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Export these calls as CSV" }).click(),
  ]);
  expect((await readFile(await download.path(), "utf8")).trim().split("\r\n")).toHaveLength(3);

  await visit(page, "/costs");
  await page.getByLabel("Last day").fill("2020-01-01");
  await expect(page.getByLabel("Last day").and(page.locator(":out-of-range"))).toBeVisible();
  await page.getByRole("link", { name: "7 days" }).click();
  await expect(page.getByLabel("Last day")).not.toHaveValue("2020-01-01");
  // The chart is drawn anew, so that its bars do not move under the pointer.
  await visit(page, "/costs?days=7");
  const bar = card(page, "Spend over time").locator(".recharts-bar-rectangle path").last();
  // The pointer's arrival draws the chart again, which must not fall between pressing and releasing.
  await bar.hover();
  await expect(page.locator(".recharts-tooltip-wrapper")).toContainText("$1.02");
  await bar.click();
  await expect(card(page, "4 settled calls")).toContainText("$1.02");
});

test("a budget warns, stops a run and names itself, and the run resumes once it is raised", async ({
  page,
  site,
}, { timeout }) => {
  test.slow();
  await withinOneMonth(timeout);
  await finishedRun(page, site, {
    task: "List 5 fruits.",
    output: listOf(5),
    usage: { inputTokens: 90_000, outputTokens: 0 },
  });
  await visit(page, "/costs/budgets");
  await page.getByRole("button", { name: "Set budget of Default" }).click();
  await page.getByLabel("Budget in tokens").fill("100000");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(card(page, "Monthly budgets")).toContainText(/9\d% used/);
  await visit(page, "/");
  await expect(page.getByText(/The project Default has used 9\d% of its budget/)).toBeVisible();
  await expect(tile(page, "Tokens")).toContainText("client-reported");

  const id = await finishedRun(page, site, {
    task: "List 5 fruits.",
    producer: "ollama/steady",
    budget: { tokens: 100 },
  });
  await visit(page, `/runs/${id}`);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("The run's budget of 100 tokens");
  await page.getByRole("button", { name: "Resume" }).click();
  await page.getByLabel("Budget in tokens").fill("6000");
  await page.getByRole("dialog").getByRole("button", { name: "Resume" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Verified");
});

test("the Costs pages are accessible and fit", async ({ page, site }) => {
  await send(page, site, "/api/internal/prices", { model: "ollama/steady", price: { perHour: 2 } }, "PUT");
  await finishedRun(page, site, {
    task: "List 5 fruits.",
    producer: "ollama/steady",
    askTokenEstimate: true,
    maxOutputTokens: 200,
  });
  for (const path of ["?hosted=openai/gpt-4o", "?from=never", "/calls", "/prices", "/budgets"]) {
    await visit(page, `/costs${path}`);
    await expectSound(page);
  }
});
