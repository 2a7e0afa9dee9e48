import { readFile } from "node:fs/promises";
import { listOf } from "@crosscheck/core/testing/scripted-model";
import { expect } from "@playwright/test";
import { expectSound } from "./expect-sound";
import { card, finishedRun, test, visit } from "./fixtures";
import { control } from "./models";

const task = "List the top 5 context engineering techniques and save them to ~/Desktop/output.md";
const headline = (page) => page.getByRole("heading", { level: 1 });

test("a typed task is planned, produced, repaired, judged and costed, and outlives a restart", async ({
  page,
  site,
}) => {
  await visit(page, "/settings");
  await page.getByRole("button", { name: "Set price of ollama/judge" }).click();
  await page.getByLabel("Input price").fill("2");
  await page.getByLabel("Output price").fill("8");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(card(page, "Models")).toContainText("$2 in, $8 out");

  await visit(page, "/new");
  await page.getByLabel("Task", { exact: true }).fill(task);
  await expect(card(page, "Plan")).toContainText(/5 items.*a file at ~\/Desktop\/output\.md/);
  await expect(page.getByLabel("Producer", { exact: true })).toHaveValue("ollama/writer");
  await expect(page.getByLabel("Judge", { exact: true })).toHaveValue(/judge|steady/);
  await expect(page.getByRole("option", { name: /writer-alias \(the producer's weights\)/ })).toBeDisabled();
  await page.getByLabel("Judge", { exact: true }).selectOption("ollama/judge");
  await page.getByLabel("Task", { exact: true }).press("Control+Enter");

  for (const restarted of [false, true]) {
    if (restarted) await site.restart().then(() => visit(page, page.url()));
    await expect(headline(page)).toHaveText(/Verified: .*5 items; scored 8.5 of 10/);
    await expect(page.getByRole("list", { name: "Stages" })).toHaveText(
      /Plan.*Produce.*Verify.*Repair.*Verify.*Judge 8.5/,
    );
    await expect(card(page, "Checks").getByRole("row", { name: /^a file at/i })).toContainText(
      /I have saved.*passed/,
    );
    await expect(card(page, "Draft").getByRole("img", { name: /Counted item/ })).toHaveCount(5);
    await expect(card(page, "Draft").locator("mark")).toHaveText("Cherries are worth keeping");
    await expect(card(page, "Judge")).toContainText("A reason about depth.");
    await expect(card(page, "Calls").getByRole("row").last()).toContainText(/1,234187.*\$0\.00396/);
    await expect(card(page, "Calls")).toContainText("2,094 in, 347 out · $0.00396 (leaves out 4 calls)");
  }

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download Desktop/output.md" }).click(),
  ]);
  expect([download.suggestedFilename(), await readFile(await download.path(), "utf8")]).toEqual([
    "output.md",
    listOf(5),
  ]);
  await page.getByRole("link", { name: "Changes" }).click();
  await expect(card(page, "Draft").locator("ins")).toHaveText(/^5\. Figs/);
  await page.getByRole("link", { name: "Draft 1" }).click();
  await expect(card(page, "Checks")).toContainText("gave 4");
});

test("a reply streams, and can be cancelled and run again", async ({ page }) => {
  control.held = true;
  await visit(page, "/new");
  await page.getByLabel("Task", { exact: true }).fill("List 5 fruits.");
  await page.getByLabel("Producer", { exact: true }).selectOption("ollama/steady");
  await page.getByLabel("Judge", { exact: true }).selectOption("");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(card(page, "Draft 1 is being written")).toContainText("1. Apples are");

  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(headline(page)).toHaveText("Cancelled before a verdict");
  await expect(card(page, "Calls")).toContainText("unreported");

  control.held = false;
  await page.getByRole("button", { name: "Run again" }).click();
  await expect(headline(page)).toHaveText("Verified: 5 items; not judged");
});

test("the plan can be edited, and a mistake loses nothing that was typed", async ({ page }) => {
  let loadScripts = () => {};
  const held = new Promise((resolve) => {
    loadScripts = () => resolve(null);
  });
  await page.route("**/_next/**/*.js", (route) => held.then(() => route.continue()));
  await page.goto("/new?mode=verify", { waitUntil: "commit" });
  await page.getByLabel("Output", { exact: true }).fill(listOf(4));
  await page.getByText("Threshold and limits").click();
  await page.getByLabel("Pass at score").fill("11");
  await page.getByText("Threshold and limits").click();
  loadScripts();
  await expect(page.getByText("Threshold and limits (1 changed)")).toBeVisible();
  await page.getByRole("button", { name: "Verify", exact: true }).click();
  await expect(page.getByLabel("Pass at score")).toBeFocused();
  await page.getByLabel("Pass at score").clear();
  await page.getByRole("button", { name: "Verify", exact: true }).click();
  await expect(page.getByRole("main").getByRole("alert")).toHaveText(
    "The task is empty. Say what the model should do.",
  );
  await page.getByLabel("Task", { exact: true }).fill(task);
  await page.getByLabel("Context documents").setInputFiles({
    name: "notes.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("\uFEFFList 9 cafés.", "utf16le"),
  });
  await expect(page.getByLabel("Content of document 1")).toHaveValue("List 9 cafés.");

  await page.getByRole("button", { name: /^Remove: a file/ }).click();
  await expect(card(page, "Plan")).not.toContainText("a file at");
  await page.getByRole("button", { name: "Edit: 5 items" }).click();
  await page.getByLabel("At least").fill("9");
  await expect(card(page, "Plan").getByRole("alert")).toHaveText(
    "“At least” must not be more than “At most”.",
  );
  await page.getByRole("button", { name: "Verify", exact: true }).click();
  await expect(page.getByRole("alert").filter({ hasText: "The item-count check is invalid" })).toBeVisible();
  await page.getByLabel("At least").fill("3");
  await expect(card(page, "Plan")).toContainText(/3 to 5 items.*set by you/);

  await visit(page, "/new?mode=verify");
  await expect(page.getByLabel("Output", { exact: true })).toHaveValue(listOf(4));
  await page.getByRole("button", { name: "Verify", exact: true }).click();
  await expect(headline(page)).toHaveText("Verified: 3 to 5 items; 1 demand waived; not judged");
  await expect(page.getByText("Context: notes.txt")).toBeVisible();
});

test("markup stays text, and no image is loaded", async ({ page, site }) => {
  const markup = '<img src="/loaded.png" onerror="document.title=1"><script>document.title=1</script>';
  const output = `# Title\n\n${markup}\n\n![chart](${site.url}/loaded.png) [click](javascript:document.title=1) **bold**`;
  const id = await finishedRun(page, site, {
    id: markup,
    task: `Describe ${markup}`,
    output,
    files: { "page.html": markup },
  });
  const loaded = [];
  page.on("request", (request) => request.url().includes("loaded.png") && loaded.push(request.url()));
  for (const path of ["/runs", `/runs/${id}?view=source`, `/runs/${id}`]) {
    await visit(page, path);
    await expect(page.getByText(`Describe ${markup}`)).toBeVisible();
    await expect(page.locator("main img, main a[href^=javascript]")).toHaveCount(0);
  }
  await expect(card(page, "Output")).toContainText("[Image not loaded: chart]");
  await expect(card(page, "Output").locator("strong")).toHaveText("bold");
  expect(loaded).toEqual([]);
});

test("on a narrow screen the plan comes before the button, and the calls fit", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 900 });
  await visit(page, "/new");
  await page.getByLabel("Task", { exact: true }).fill(task);
  await page.getByLabel("Judge", { exact: true }).selectOption("ollama/judge");
  await expect(card(page, "Plan")).toContainText("5 items");
  const run = page.getByRole("button", { name: "Run", exact: true });
  const gap = async () => {
    const [above, below] = [await card(page, "Plan").boundingBox(), await run.boundingBox()];
    return below.y - above.y - above.height;
  };
  await expect.poll(gap).toBeGreaterThan(0);

  await run.click();
  await expect(headline(page)).toContainText("Verified");
  expect(await card(page, "Table of calls").evaluate((table) => table.scrollWidth - table.clientWidth)).toBe(
    0,
  );
});

test("an agent's false claim leads to its step in the timeline, and back", async ({ page }) => {
  await visit(page, "/new?mode=verify");
  await page.getByRole("button", { name: "An agent whose tests fail" }).click();
  await page.getByText("Messages and tool calls (set)").click();
  const messages = JSON.parse(await page.getByLabel("Messages", { exact: true }).inputValue());
  const looks = Array.from({ length: 30 }, (_, id) => [
    {
      role: "assistant",
      content: [{ type: "tool_use", id, name: "Read", input: { file_path: `${id}.py` } }],
    },
    { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: "pass\n".repeat(50) }] },
  ]);
  const buffer = Buffer.from(JSON.stringify(messages.toSpliced(1, 0, ...looks.flat())));
  await page
    .getByLabel("File of messages")
    .setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
  await expect(page.getByLabel("Messages", { exact: true })).toHaveValue(/29\.py/);
  await page.getByRole("button", { name: "Verify", exact: true }).click();

  const claim = card(page, "Checks").getByRole("row", { name: /All tests pass/ });
  await expect(claim).toContainText("contradicted");
  await expect(claim.getByRole("code")).toContainText("pytest");
  await expect(headline(page)).not.toContainText("`");
  await expect(card(page, "Transcript").getByText("file_path: 5.py")).toBeHidden();
  await page.getByText("Steps 3 to 24").press("Enter");
  await expect(card(page, "Transcript").getByText("file_path: 5.py")).toBeVisible();
  await page.getByText("Steps 3 to 24").press("Enter");
  await claim.getByRole("link", { name: "Step 33" }).press("Enter");
  await expect(page.locator(":target")).toBeFocused();
  await expect(page.locator(":target")).toContainText("1 failed, 11 passed");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(claim.locator(":target")).toBeInViewport();
  await expectSound(page);
});
