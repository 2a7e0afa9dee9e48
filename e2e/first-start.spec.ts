import { expect, test } from "@playwright/test";
import { admin, card, visit } from "./fixtures";
import { startSite } from "./site";

let site: Awaited<ReturnType<typeof startSite>>;
test.beforeAll(async () => {
  site = await startSite();
});
test.afterAll(() => site.close());

test("with no model: from the link to verified examples, then out and in again", async ({ page }) => {
  expect(site.greeting).toContain("Ollama is not installed");
  await page.goto(site.url);
  await expect(page.getByRole("heading")).toHaveText("There is no account yet");

  await visit(page, site.setupLink);
  await page.getByLabel("Email").fill(admin.email);
  await page.getByLabel("Password").fill("short");
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page.getByRole("main").getByRole("alert")).toHaveText(
    "The password needs at least 8 characters.",
  );
  await page.getByLabel("Password").fill(admin.password);
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(card(page, "Verify an output")).toBeVisible();
  await expect(card(page, "Check your coding agent")).toContainText("crosscheck scan");
  await expect(card(page, "Run a task or a suite").getByRole("link")).toHaveText([
    "Set up models",
    "Add a suite",
  ]);
  await card(page, "Put an application behind the gateway").getByRole("link").click();
  await expect(card(page, "No live calls in this period")).toContainText("/gateway/ollama");

  for (const [example, shown] of [
    ["A wrong count", /Failed.*not judged.*Asked for 5 items, said 5, gave 4/i],
    ["A file that was never written", /Failed.*docs\/release-notes\.md, and there is none/i],
    ["A wrong token estimate", /Passed.*1 warning.*400 tokens.*43/i],
  ]) {
    await visit(page, site.url);
    await page.getByRole("button", { name: example }).click();
    await expect(page.locator("main header").first()).toHaveText(shown);
  }
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(/^[^;]*400 tokens.*43.*at most 60 words/);
  const lastRun = page.url();

  await visit(page, `${site.url}/new`);
  await expect(page.getByText(/Ollama is not running/)).toBeVisible();
  await expect(page.getByRole("button", { name: "Run", exact: true })).toBeDisabled();

  await page.getByRole("button", { name: "admin" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL(/sign-in/);
  await page.goto(site.setupLink);
  await expect(page.getByRole("heading")).toHaveText("This link does not work");

  await visit(page, lastRun);
  await page.getByLabel("Email").fill(admin.email);
  await page.getByLabel("Password").fill(admin.password);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(lastRun);
});
