import { listOf } from "@crosscheck/core/testing/scripted-model";
import { expect } from "@playwright/test";
import { expectSound, seriousViolations } from "./expect-sound";
import { card, confirm, finishedRun, test, visit } from "./fixtures";

test("runs can be searched, filtered and paged, and the overview leads to them", async ({ page, site }) => {
  for (const count of [5, 4, 5])
    await finishedRun(page, site, {
      task: "List 5 orchard fruits.",
      output: listOf(count),
      tags: { crop: count },
    });
  const rows = page.getByRole("list", { name: "Runs" }).getByRole("listitem");

  await visit(page, "/runs?limit=2");
  await page.getByLabel("Search runs").fill("ORCHARD");
  await expect(page).toHaveURL(/q=ORCHARD/);
  await expect(rows).toHaveText([/passed.*not judged/, /failed/]);
  await page.getByRole("link", { name: "Older" }).click();
  await expect(rows).toHaveText([/passed/]);
  await page.getByRole("navigation", { name: "Verdict" }).getByRole("link", { name: "Failed" }).click();
  await expect(rows).toHaveText([/Asked for 5 items, gave 4/]);
  await page.getByLabel("Search runs").fill("nothing like this");
  await expect(page.getByText("No run matches")).toBeVisible();

  // A filter that is clicked before the search has gone out keeps both.
  await visit(page, "/runs");
  await page.getByLabel("Search runs").fill("fruits orchard");
  await page.getByRole("navigation", { name: "Verdict" }).getByRole("link", { name: "Passed" }).click();
  await expect(page).toHaveURL(/(?=.*verdict=passed).*q=fruits\+orchard/);

  await visit(page, "/");
  await page.getByLabel("Group by tag").selectOption("crop");
  await card(page, "By crop").getByRole("link", { name: "2", exact: true }).click();
  await expect(rows).toHaveText([/passed/, /passed/]);
  await page.getByLabel("Filter by tag").fill("crop=4");
  await page.keyboard.press("Enter");
  await expect(rows).toHaveText([/failed/]);

  await visit(page, "/");
  await card(page, "What fails most")
    .getByRole("link", { name: /Item count 1 run$/ })
    .click();
  await expect(page).toHaveURL(/cause=item-count/);
  await expect(rows).toHaveText([/Asked for 5 items, gave 4/]);
});

test("settings show health, pull a model and make an API key", async ({ page, request }) => {
  await visit(page, "/settings");
  await expect(card(page, "Health")).toContainText(/Version 0\.24\.0.*1 worker alive/);
  await page.getByLabel("Pull a model").fill("missing-one");
  await page.getByRole("button", { name: "Pull", exact: true }).click();
  await expect(card(page, "Models").getByRole("alert")).toContainText("missing-one");
  await page.getByLabel("Pull a model").fill("fresh:1b");
  await page.getByRole("button", { name: "Pull", exact: true }).click();
  await expect(card(page, "Models").getByRole("list")).toContainText("ollama/fresh:1b");

  await visit(page, "/settings/keys");
  await page.getByLabel("Name of a new key").fill("CI");
  await page.getByRole("button", { name: "Create key" }).click();
  await expect(page.getByRole("button", { name: "Copy" })).toBeFocused();
  const headers = { authorization: `Bearer ${await page.getByText(/^cck_.{43}$/).innerText()}` };
  expect((await request.get("/api/v1/runs", { headers })).status()).toBe(200);
  await page.getByRole("button", { name: "Revoke CI" }).click();
  await confirm(page, "Revoke");
  await expect(page.getByRole("button", { name: "Revoke CI" })).toBeHidden();
  expect((await request.get("/api/v1/runs", { headers })).status()).toBe(401);
});

test("the webhook is removed only after a question", async ({ page, site }) => {
  await visit(page, "/settings/alerts");
  await page.getByLabel("Address").fill(`${site.ollamaUrl}/hook`);
  await page.getByRole("button", { name: "Set webhook" }).click();
  const remove = card(page, "Webhook").getByRole("button", { name: "Remove" });
  await remove.click();
  await confirm(page, "Cancel");
  await visit(page, "/settings/alerts");
  await remove.click();
  await confirm(page, "Remove");
  await expect(remove).toBeHidden();
});

test("each of a run's seven files can be read", async ({ page, site }) => {
  const names = [..."abcdefg"];
  const files = Object.fromEntries(names.map((name) => [`${name}.md`, `Text of ${name}.`]));
  await visit(
    page,
    `/runs/${await finishedRun(page, site, { task: "Write notes.", output: "Done.", files })}`,
  );
  for (const name of names) await expect(card(page, "Output")).toContainText(`Text of ${name}.`);
});

test("on a narrow screen the navigation is behind a button", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 900 });
  await visit(page, "/settings/team");
  const navigation = page.getByRole("navigation", { name: "Main" });
  await expect(navigation).toBeHidden();
  await page.getByRole("button", { name: "Menu" }).click();
  expect(await seriousViolations(page)).toEqual([]);
  await navigation.getByRole("link", { name: "Judges" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Judges");
  await expect(navigation).toBeHidden();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("main").getByRole("link").first()).toBeFocused();
});

test("every screen is accessible and fits", async ({ page, site }) => {
  const task = "List 5 fruits and save them to ~/Desktop/output.md";
  const id = await finishedRun(page, site, { task, producer: "ollama/writer", judge: "ollama/judge" });
  await finishedRun(page, site, { task: "List 5 fruits.", output: listOf(4), judge: "ollama/judge" });
  for (const path of [
    "/",
    "/new",
    "/new?mode=verify",
    "/runs",
    `/runs/${id}`,
    `/runs/${id}?view=changes`,
    `/runs/${id}?draft=1`,
    "/runs/none",
    "/live",
    "/costs?groupBy=feature",
    "/settings",
    "/settings/team",
    "/settings/keys",
    "/settings/review",
    "/settings/alerts",
    "/settings/storage",
    "/settings/audit",
    "/review",
    "/review?status=decided",
    "/review/inbox",
    "/review/insights",
  ]) {
    await visit(page, path);
    await expectSound(page);
  }
});
