import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { expectSound, seriousViolations } from "./expect-sound";
import { card, finishedRun, send, test, visit } from "./fixtures";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const field = (page, name) => page.getByLabel(name, { exact: true });
const cases = (page) => page.getByRole("list", { name: "Cases" }).getByRole("listitem");
const tab = (page, name) =>
  page.getByRole("navigation", { name: "Parts of the suite" }).getByRole("link", { name });
const alert = (page) => page.getByRole("main").getByRole("alert");
const choose = (page, name, content) =>
  field(page, "File of cases").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

test("the empty page offers the starter suite", async ({ page }) => {
  await visit(page, "/suites");
  await page.getByRole("button", { name: /Start with 40/ }).click();
  await expect(cases(page)).toHaveCount(40);
  await field(page, "Search cases").fill("passkey");
  await expect(cases(page)).toHaveText([/note-sign-in.*at most 20 words/]);
});

test("a spreadsheet becomes a suite, which is edited, exported and imported again unchanged", async ({
  page,
  site,
}) => {
  await visit(page, "/suites/import");
  await choose(page, "Drinks.csv", 'task\n"never closed');
  await expect(alert(page)).toContainText("Drinks.csv, row 2: A cell opens a quote");
  await choose(page, "Drinks.csv", Buffer.from(",Prompt\n1,List 3 teas of \xa3\xf3d\x9f.", "latin1"));
  await expect(alert(page)).toContainText("Drinks.csv is not UTF-8 text (line 2)");
  await field(page, "Encoding of the file").selectOption("windows-1250");
  await expect(card(page, "Encoding")).toContainText("Łódź");
  await expect(card(page, "The cases, as they will run")).toContainText("List 3 teas of Łódź.");
  await field(page, "Separator").selectOption("One column");
  await expect(card(page, "The cases, as they will run")).toContainText("1,List 3 teas of Łódź.");
  await choose(
    page,
    "Drinks.csv",
    '\uFEFFOur drinks\r\n\r\nTopic;Count;Notes\r\n"tea; green";3;x\r\ncafé;4;y\r\n',
  );
  await expect(alert(page)).toContainText("No column gives the task yet");
  await expect(button(page, "Import 2 cases")).toBeDisabled();
  await field(page, "Template").fill("List {{count}} uses of {{topic}}.");
  await field(page, "Use of the column Notes").selectOption("Id");
  await expect(card(page, "The cases, as they will run").getByRole("listitem")).toHaveText([
    "xList 3 uses of tea; green.",
    "yList 4 uses of café.",
  ]);
  await expect(button(page, "Import 2 cases")).toBeEnabled();
  expect(await seriousViolations(page)).toEqual([]);
  await button(page, "Import 2 cases").click();

  await cases(page).getByRole("link", { name: /café/ }).click();
  await page.getByRole("textbox", { name: "count" }).fill("");
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toContainText("Save with no value for {{count}}?");
  await button(page, "Cancel").click();
  await page.getByRole("textbox", { name: "count" }).fill("6");
  await expect(card(page, "Plan")).toContainText("6 items");
  await button(page, "Save").click();
  await expect(cases(page)).toHaveText([/3 uses/, /6 uses/]);

  await tab(page, "Settings").click();
  await field(page, "System prompt").fill("You know {{topic}}.");
  await field(page, "Rubric").selectOption("Written here");
  await button(page, "Add a check").click();
  await page.getByRole("menuitem", { name: /^Words and phrases/ }).click();
  await page
    .getByRole("group", { name: /^Options for/ })
    .getByRole("textbox")
    .first()
    .fill("{{topic}}");
  await expect(card(page, "Case x, as it runs")).toContainText(/You know tea; green\..*use of "tea; green"/);
  await button(page, "Save").click();
  await tab(page, "Versions 3").click();
  await expect(page.getByRole("list", { name: "Versions" }).getByRole("listitem")).toHaveText([
    /Changed the system prompt, checks and rubric/,
    /Edited "y"/,
    /Created with 2 cases/,
  ]);

  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export" }).click();
  const file = await downloading;
  await visit(page, "/suites/import");
  await choose(page, file.suggestedFilename(), await readFile(await file.path()));
  await page.getByLabel("Replace its cases").check();
  await expect(card(page, "What changes in the suite")).toContainText("Nothing changes.");
  await button(page, "Import 2 cases").click();
  await tab(page, "Versions 3").click();

  await page.getByRole("link", { name: /Created with/ }).click();
  await button(page, "Restore it as version 4").click();
  await expect(cases(page)).toHaveText([/3 uses/, /4 uses/]);
  await field(page, "Select x").check();
  await button(page, "Remove 1 case").click();
  await expect(cases(page)).toHaveCount(1);
  await send(page, site, "/api/internal/projects", { name: "Bar" });
  await visit(page, page.url());
  await button(page, "More").click();
  await page
    .getByRole("group", { name: "Move to project" })
    .getByRole("menuitem", { name: "Bar", exact: true })
    .click();
  await expect(page.locator("main header").first()).toContainText("Bar");
  await expect(button(page, "More")).toBeFocused();
  await button(page, "More").click();
  await page.getByRole("menuitem", { name: "Archive" }).click();
  await expect(button(page, "Bring it back")).toBeVisible();
  await expect(page.getByRole("link", { name: "Add a case" })).toBeHidden();
});

test("an edit outlives a reload and somebody else's change to the same case", async ({ page, site }) => {
  const { id } = await send(page, site, "/api/v1/suites", {
    name: "Clash",
    cases: [{ id: "a", task: "Old." }],
  });
  await visit(page, `/suites/${id}?case=a`);
  await field(page, "Task").fill("Mine.");
  await send(page, site, "/api/v1/suites", { name: "Clash", cases: [{ id: "a", task: "Theirs." }] });
  await visit(page, page.url());
  await expect(field(page, "Task")).toHaveValue("Mine.");
  await button(page, "Save").click();
  await expect(alert(page)).toContainText('Somebody has changed the case "a"');
  await button(page, "Save mine over it").click();
  await expect(cases(page)).toHaveText([/Mine\./]);
});

test("a reviewed run is saved as a case", async ({ page, site }) => {
  const { id: project } = await send(page, site, "/api/internal/projects", { name: "Kept cases" });
  await finishedRun(page, site, { task: "List 5 herbs. <b>Fresh</b> ones.", output: "- Dill", project });
  await visit(page, `/review?project=${project}`);
  await button(page, "Save as case").click();
  await expect(button(page, "Save the case")).toBeVisible();
  if (await field(page, "Suite").count()) await field(page, "Suite").selectOption("A new suite…");
  await field(page, "Name of the new suite").fill("Regressions");
  await field(page, "Question for the judge").fill("Are they fresh?");
  await button(page, "Save the case").click();
  await expect(page.getByText("The case fails the rejected answer.")).toBeVisible();
  await page.getByRole("link", { name: "Open the case" }).click();
  await expect(field(page, "Question 1")).toHaveValue("Are they fresh?");
  await expect(field(page, "Task")).toHaveValue("List 5 herbs. <b>Fresh</b> ones.");

  const address = page.url();
  await button(page, "Options: Question 1").click();
  await button(page, "Add a source").click();
  await page.keyboard.insertText("Picked today.\nKept cold.");
  await button(page, "Add a source").click();
  await button(page, "Save").click();
  await expect(page).not.toHaveURL(/case=/);
  await visit(page, address);
  await button(page, "Options: Question 1").click();
  await expect(page.getByRole("textbox", { name: /^Source/ })).toHaveValue("Picked today.\nKept cold.");
});

test("the suite pages are accessible and fit", async ({ page, site }) => {
  const suite = {
    name: "Narrow",
    template: "Say {{word}}",
    cases: [{ id: "a", variables: { word: "x".repeat(200) } }],
  };
  const { id } = await send(page, site, "/api/v1/suites", suite);
  await send(page, site, "/api/v1/suites", { ...suite, system: "Be brief." });
  const queries = ["", "case=a", "tab=settings", "tab=versions", "version=1&case=a"];
  for (const path of ["/suites", "/suites/import", ...queries.map((query) => `/suites/${id}?${query}`)]) {
    await visit(page, path);
    await expectSound(page);
  }
});

test("a promptfoo configuration is imported with its files, less its code", async ({ page }) => {
  await visit(page, "/suites/import");
  const config = `description: Trips
prompts: ["{% for stop in stops %}{{ stop.name | upper }} {% endfor %}"]
providers: [ollama:chat:writer, "exec: ./app"]
tests: file://tests/*.yaml`;
  await choose(page, "promptfooconfig.yaml", config);
  await expect(page.getByText("It needs tests/*.yaml.")).toBeVisible();
  const tests = "- vars: {stops: [{name: oslo}]}\n  assert: [{type: javascript, value: output.length}]";
  await field(page, "Files that the configuration names").setInputFiles({
    name: "trips.yaml",
    mimeType: "text/plain",
    buffer: Buffer.from(tests),
  });
  const result = card(page, "The cases, as they will run");
  await expect(result).toContainText("OSLO");
  await expect(result).toContainText("trips.yaml, line 2: The javascript assertion is left out");
  await expect(result).toContainText('line 3: The provider "exec" is left out');
  await button(page, "Import 1 case").click();
  await expect(cases(page)).toHaveCount(1);
});
