import { writeFile } from "node:fs/promises";
import { formatRate } from "@crosscheck/core/batches/format-estimate";
import { gradesOf, listOf } from "@crosscheck/core/testing/scripted-model";
import { expect } from "@playwright/test";
import { launch } from "../apps/cli/src/testing/crosscheck";
import { expectSound, seriousViolations } from "./expect-sound";
import { card, finishedRun, send, test, visit } from "./fixtures";

const dishes = ["a salad", "a pie", "a smoothie", "jam", "a picnic", "breakfast", "a sorbet", "a chutney"];
const cases = dishes.map((dish) => ({
  id: dish.replace("a ", ""),
  task: `List 5 fruits that suit ${dish}.`,
}));

/** `fickle` hangs on, refuses or miscounts the tasks that hold these words. */
const habits = { hangs: [], refuses: [], miscounts: [] };

function fickle({ messages }) {
  const has = (words) => words.some((word) => messages.some(({ content }) => content.includes(word)));
  if (has(habits.hangs)) return { text: "1. Apples", ending: "hang" };
  if (has(habits.refuses)) return { status: 400, error: "the request was not understood" };
  return { text: listOf(has(habits.miscounts) ? 4 : 5) };
}

test.use({
  models: {
    fickle: { reply: fickle },
    learner: {
      reply: ({ messages }) => ({ text: listOf(/gave 4/.test(messages.at(-1).content) ? 5 : 4) }),
    },
    judge: { reply: () => ({ text: gradesOf(9, { depth: 7 }) }) },
    referee: { reply: () => ({ text: gradesOf(8) }) },
  },
});

test.describe.configure({ mode: "serial" });

const paths = {};
const finished = (page) => expect(page.locator("main header").getByText("Finished")).toBeVisible();
const path = (page) => page.url().replace(/^.*?\/\/[^/]+/, "");

test("a suite is run on two models, cancelled, resumed and retried", async ({ page, site }) => {
  await visit(page, "/batches");
  await expect(page.getByText("No batches yet")).toBeVisible();
  const suite = await send(page, site, "/api/v1/suites", { name: "Kitchen", cases });
  paths.form = `/batches/new?suite=${suite.id}`;
  Object.assign(habits, { hangs: ["a pie"], refuses: ["jam"], miscounts: ["a picnic"] });

  await visit(page, paths.form);
  await page.getByRole("checkbox", { name: /fickle/ }).check();
  await page.getByRole("checkbox", { name: /learner/ }).check();
  await page.getByLabel("Judge", { exact: true }).selectOption("ollama/judge");
  await expect(page.getByText("8 cases × 2 producers = 16 runs")).toBeVisible();
  await page.getByRole("button", { name: "Start the batch" }).click();
  await expect(card(page, "Progress")).toContainText(/15 of 16 runs done.*left/);
  paths.first = path(page);

  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(card(page, "Progress")).toContainText("1 cancelled");
  Object.assign(habits, { hangs: [], refuses: [] });
  await page.getByRole("button", { name: "Resume 1" }).click();
  await finished(page);
  await page.getByRole("button", { name: "Retry 1 inconclusive" }).click();

  const rate = page.getByRole("link", { name: /^Pass rate/ });
  await expect(rate).toContainText("93.8%");
  await expect(rate).toContainText("First drafts 43.8%");
  const { passRate } = await send(page, site, `/api/v1${paths.first}`, undefined, "GET");
  expect(passRate.value).toBe(15 / 16);
  await page.getByRole("link", { name: /^Failed 1/ }).click();
  await expect(card(page, "Cases").getByRole("row")).toHaveText([/Case/, /picnic.*gave 4.*passed/s]);
  await card(page, "Producers").getByRole("link", { name: "ollama/learner" }).click();
  await expect(page.getByRole("list", { name: "Runs" }).getByRole("listitem")).toHaveCount(8);
  await expect(page.getByRole("link", { name: "Batch Kitchen" })).toBeVisible();
});

test("a worse batch shows in the history, and leads to the broken outputs", async ({ page }) => {
  habits.miscounts = dishes.filter((dish) => dish !== "jam");
  await visit(page, paths.form);
  await expect(page.getByLabel("Judge", { exact: true })).toHaveValue("ollama/judge");
  await page.getByLabel("Name").fill("Kitchen, shorter prompt");
  await page.getByRole("button", { name: "Start the batch" }).click();
  await finished(page);
  paths.second = path(page);

  await page.getByRole("link", { name: "Score history" }).click();
  await card(page, "Cases").getByRole("link", { name: "Regressed 6" }).click();
  await expect(card(page, "Cases").getByRole("row")).toHaveCount(7);
  await card(page, "Batches").getByRole("link", { name: "Regression" }).click();
  await expect(card(page, "Result")).toContainText(
    "Clearly worse in pass rate: the candidate passes 12.5% against 87.5%",
  );
  await expect(card(page, "Result").getByRole("row", { name: /^First drafts/ })).toContainText(
    /87.5%.*12.5%/,
  );
  await card(page, "Cases")
    .getByRole("link", { name: /a sorbet/ })
    .click();
  await expect(card(page, "Outputs side by side")).toContainText("suit a sorbet");
  await expect(card(page, "Baseline's output")).toContainText("Figs");
  await expect(card(page, "Candidate's output")).toContainText("gave 4");
  await expect(card(page, "Candidate's output")).not.toContainText("Figs");
  paths.comparison = path(page);
});

test("stored drafts are verified again for nothing, and a referee scores both sides", async ({ page }) => {
  await visit(page, paths.second);
  await page.getByRole("link", { name: "Check again" }).click();
  await page.getByRole("button", { name: "Verify again" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Kitchen, shorter prompt, verified again");
  await finished(page);
  await expect(page.getByRole("link", { name: /^Spend/ })).toContainText("no calls");

  await page.getByRole("link", { name: "Compare", exact: true }).click();
  await expect(card(page, "Result")).toContainText(/no clear difference.*not judged alike/);
  await page.getByRole("button", { name: "Ask a referee" }).click();
  await page.getByRole("dialog").getByLabel("Referee", { exact: true }).selectOption("ollama/referee");
  await page.getByRole("button", { name: "Score both sides" }).click();
  await expect(card(page, "Referee")).toContainText("The referee finds no clear difference");
});

test("a looser check passes the stored drafts that had failed", async ({ page }) => {
  await visit(page, paths.second.replace("/batches/", "/batches/new?source="));
  await page.getByRole("button", { name: "Add a check" }).click();
  await page.getByRole("menuitem", { name: /^Item count/ }).click();
  await expect(page.getByLabel("At least")).toBeFocused();
  await page.getByLabel("At least").fill("4");
  await expect(card(page, "Checks for every draft")).toContainText("At least: 4");
  await page.getByRole("button", { name: "Verify again" }).click();
  await finished(page);
  await expect(page.getByRole("link", { name: /^Pass rate/ })).toContainText("16 of 16");
});

test("a batch that is sent as is repairs nothing", async ({ page }) => {
  await visit(page, paths.form);
  await page.getByRole("checkbox", { name: /fickle/ }).uncheck();
  await page.getByLabel("Judge", { exact: true }).selectOption("No judge");
  await page.getByLabel("Send the prompt as is").check();
  await visit(page, paths.form);
  await expect(page.getByLabel("Send the prompt as is")).toBeChecked();
  await expect(page.getByLabel("Judge", { exact: true })).toHaveValue("");
  await page.getByRole("button", { name: "Start the batch" }).click();
  await finished(page);
  await expect(page.getByText("sent as is")).toBeVisible();
  await expect(page.getByRole("link", { name: /^Pass rate/ })).toContainText(/\b0\sof\s8/);
});

test("the command line, the API and the page give one pass rate", async ({ page, site }, testInfo) => {
  const shops = Array.from({ length: 20 }, (_, n) => ({ task: `List 5 fruits for shop ${n + 10}.` }));
  habits.miscounts = ["shop 10", "shop 11", "shop 12"];
  const file = testInfo.outputPath("shops.json");
  await writeFile(file, JSON.stringify(shops));
  const { apiKey } = await send(page, site, "/api/internal/api-keys", { name: "CI" });
  const env = { OLLAMA_HOST: site.ollamaUrl, CROSSCHECK_URL: site.url, CROSSCHECK_API_KEY: apiKey };
  const { stdout } = await launch(["suite", "run", file, "--producer", "ollama/fickle"], { env }).ended;
  expect(stdout).toContain("85.0% (64.0–94.8%)");

  const [batch] = (await send(page, site, "/api/v1/batches", undefined, "GET")).items;
  expect(formatRate(batch.passRate)).toBe("85.0% (64.0–94.8%)");
  await visit(page, `/batches/${batch.id}`);
  await expect(page.getByRole("link", { name: /^Pass rate/ })).toContainText(/85\.0%.*64\.0–94\.8%/s);
});

test("variants are imported, edited, run side by side, compared and rerun", async ({ page }) => {
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await visit(page, "/suites/import");
  await page
    .getByLabel("File of cases")
    .setInputFiles(
      file("dishes.yaml", "variants: [{id: calm, template: 'List 5 fruits for {{dish}}.'}]\ncases: d.csv"),
    );
  await page
    .getByLabel("File that the suite names")
    .setInputFiles(file("d.csv", "id,dish\npie,a pie\njam,jam"));
  await expect(page.getByText("List 5 fruits for jam.")).toBeVisible();
  await page.getByRole("button", { name: "Import 2 cases" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("dishes");
  const suite = path(page).split("/").at(-1);

  await visit(page, `/suites/${suite}?tab=settings`);
  await page.getByRole("button", { name: "Add a variant" }).click();
  const variant = page.getByRole("group", { name: "Variant 2" });
  await expect(variant.getByLabel("Id", { exact: true })).toBeFocused();
  await variant.getByLabel("Its template").fill("Hello.");
  await variant.getByRole("button", { name: "Make it a chat" }).click();
  for (const text of ["Hello. What do you need?", "For {{dish}} today, list 5 fruits."]) {
    await variant.getByRole("button", { name: "Add a message" }).click();
    await page.keyboard.insertText(text);
  }
  await expect(card(page, "Case pie, as it runs under variant-2")).toContainText("For a pie today");
  await page.getByRole("button", { name: /^Save/ }).click();
  await expect(page.getByText(/version 2/i).first()).toBeVisible();

  habits.miscounts = ["jam today"];
  await visit(page, `/batches/new?suite=${suite}`);
  await page.getByRole("checkbox", { name: /fickle/ }).check();
  await expect(page.getByText("2 cases × 2 variants × 1 producer = 4 runs")).toBeVisible();
  await page.getByRole("button", { name: "Start the batch" }).click();
  await finished(page);
  await expect(card(page, "Cases").getByRole("row").last()).toContainText(/passed.*Figs.*failed.*Apples/s);
  await expectSound(page);
  await page.getByRole("link", { name: "Compare two of them" }).click();
  await expect(card(page, "Result")).toContainText("0 fixed and 1 broken");
  await page.goBack();
  await page.getByRole("button", { name: "Rerun failed cases" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("dishes, failed cases");
  await finished(page);
});

test("the screens are accessible and fit", async ({ page }) => {
  for (const address of ["/batches", "/history", paths.form, paths.second, paths.comparison]) {
    await visit(page, address);
    await expectSound(page);
  }
});

test("pruning asks first, and each screen says where a draft has gone", async ({ page, site }) => {
  const id = await finishedRun(page, site, { task: "List 5 old fruits.", output: listOf(4) });
  await send(page, site, `/api/v1/runs/${id}/reviews`, { outcome: "bad" });
  await visit(page, "/settings/storage");
  await page.getByRole("button", { name: "Find old drafts" }).click();
  await expect(card(page, "Prune old drafts")).toContainText("There is nothing to prune.");
  await page.getByLabel("Older than").fill("0");
  await page.getByRole("button", { name: "Find old drafts" }).click();
  await expect(page.getByRole("dialog")).toContainText(
    /This removes .* for good\. \d+ old runs are still in review/,
  );
  expect(await seriousViolations(page)).toEqual([]);
  expect((await send(page, site, `/api/v1/runs/${id}`, undefined, "GET")).output).toBe(listOf(4));
  await page.getByRole("button", { name: /^Prune \d+ runs/ }).click();
  await expect(card(page, "Prune old drafts")).toContainText(/Pruned .* of text from \d+ runs/);

  await visit(page, `/runs/${id}`);
  await expect(card(page, "Output")).toContainText("The text was pruned");
  await expect(card(page, "Checks")).toContainText("gave 4");
  await expect(page.getByRole("button", { name: "Run again" })).toBeHidden();
  await page.getByRole("button", { name: "Review", exact: true }).click();
  await expect(card(page, "Work")).toContainText("The text was pruned");
  await expect(page.getByRole("button", { name: "Reopen" })).toBeHidden();
  await visit(page, paths.comparison);
  await expect(card(page, "Baseline's output")).toContainText("The text was pruned");
});
