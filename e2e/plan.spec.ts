import { listOf } from "@crosscheck/core/testing/scripted-model";
import { expect } from "@playwright/test";
import { expectSound } from "./expect-sound";
import { card, send, test, visit } from "./fixtures";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const field = (page, name) => page.getByLabel(name, { exact: true });
const headline = (page) => page.getByRole("heading", { level: 1 });
const demand = (page, name) => card(page, "Plan").getByRole("listitem", { name, exact: true });
const forecast = (page) => card(page, "Plan").getByRole("status").last();

async function fillIn(page, task, output = "") {
  await visit(page, "/new?mode=verify");
  await field(page, "Task").fill(task);
  await field(page, "Output").fill(output);
}

async function saveSuite(page, site, suite) {
  const { id } = await send(page, site, "/api/v1/suites", suite);
  return { id, saved: async () => (await send(page, site, `/api/v1/suites/${id}`, undefined, "GET")).suite };
}

test("the form marks each demand and says what will come of it", async ({ page }) => {
  await fillIn(page, "List 5 fruits in alphabetical order.", listOf(5));
  const open = demand(page, "in alphabetical order");
  await expect(forecast(page)).toContainText("This run cannot pass as it stands");
  await expect(card(page, "Plan").getByTitle("Checked by code")).toHaveText("5 fruits");
  await expect(card(page, "Plan").getByTitle("Unchecked")).toHaveText("in alphabetical order");
  await expectSound(page);

  await field(page, "Judge").selectOption("ollama/judge");
  await expect(open).toContainText("Left to the judge");
  await expect(field(page, "Planner").locator("option:checked")).toHaveText("The judge");
  await field(page, "Judge").selectOption("");

  await button(open, "Waive").press("Enter");
  await expect(open).toContainText("Waived");
  await page.keyboard.press("Tab");
  await expect(button(open, "Unwaive")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(open).toContainText("Unchecked");

  await page.getByText("System prompt", { exact: true }).click();
  await field(page, "System prompt").fill("Answer in at most 90 words.");
  await expect(demand(page, "at most 90 words")).toContainText("Checked by code");
  await button(open, "Waive").click();
  await button(page, "Verify").click();
  await expect(headline(page)).toHaveText("Verified: 5 items, at most 90 words; 1 demand waived; not judged");
  await expect(card(page, "Checks").getByRole("row", { name: /alphabetical/ })).toContainText("waived");
});

test("one click gives a demand a check with its number", async ({ page }) => {
  await fillIn(page, "Nenne 5 Städte in Deutschland und beschreibe sie", listOf(4));
  await button(page, "Check for 5 items").first().click();
  await expect(field(page, "Exactly")).toBeFocused();
  await expect(card(page, "Plan").getByTitle("Checked by code")).toContainText("Nenne 5 Städte");
  await expect(page.getByLabel("Tell the producer")).toBeChecked();
  await expectSound(page);
  await button(page, "Verify").click();
  await expect(headline(page)).toHaveText("Asked for 5 items, gave 4");
  await expect(page.getByText("Hidden test")).toBeHidden();
});

test("a run can be held to its own checks, and says so", async ({ page }) => {
  await fillIn(page, "List 5 fruits in alphabetical order.", listOf(4));
  await page.getByLabel("Own checks only").check();
  await expect(forecast(page)).toContainText("Nothing particular to this task is checked");
  await button(page, "Add a check of your own").click();
  await page.getByRole("menuitem", { name: /^Words and phrases/ }).click();
  await expect(field(page, "Words or phrases")).toBeFocused();
  await page.keyboard.type("Apples\nDates");
  await button(page, "Verify").click();
  await expect(headline(page)).toHaveText(/Apples.*Dates.*held to its own checks alone/);
});

test("a count typed under Exactly is used without more ado, in its own file", async ({ page }) => {
  await fillIn(page, "Write 3 pros to pros.md and 4 cons to cons.md", "Done.");
  await field(page, "Files that it wrote").setInputFiles(
    [
      ["pros.md", 3],
      ["cons.md", 1],
    ].map(([name, count]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(
        listOf(
          count,
          "are well worth keeping in the kitchen, where they last through most of the winter if they are kept dry",
        ),
      ),
    })),
  );
  await expect(field(page, "Path of file 2")).toHaveValue("cons.md");
  await button(page, "Edit: 4 items in cons.md").click();
  await field(page, "Exactly").fill("3");
  await button(page, "Verify").click();
  await expect(headline(page)).toHaveText("Asked for 3 items (cons), gave 1");
});

test("checks keep their identity on a link that brings no new plan", async ({ page }) => {
  await fillIn(page, "List 3 pros, 4 cons, 2 risks and 6 costs", listOf(1));
  await button(page, "Edit: 4 items").click();
  await page.route("**/api/internal/plan", () => {});
  await button(page, "Remove: 3 items").click();
  await button(page, "Remove: 6 items").click();
  await field(demand(page, "4 cons"), "Exactly").fill("5");
  await button(page, "Verify").click();
  await expect(
    card(page, "Checks").getByRole("row").getByRole("cell").and(page.locator(":first-child")),
  ).toHaveText([/^5 items.*4 cons/, /^2 items.*2 risks/, "3 pros", "6 costs"]);
});

test("edits end with their task", async ({ page }) => {
  await fillIn(page, "List 5 fruits and save them to out.md");
  await button(page, "Edit: 5 items").click();
  await field(page, "Exactly").fill("3");
  await field(page, "Task").fill("List 6 fruits and save them to out.md");
  await expect(card(page, "Plan")).toContainText("1 edit ended when the task changed.");
  await expect(demand(page, "6 fruits")).toContainText("6 items");

  await page.getByRole("button", { name: /^Remove: a file/ }).click();
  await button(page, "Remove: a complete answer").click();
  await field(page, "Task").fill("");
  await field(page, "Task").fill("List 7 birds and save them to out.md");
  await expect(demand(page, "7 birds")).toContainText("7 items");
  await expect(demand(page, "out.md")).toContainText("Checked by code");
  await expect(card(page, "Plan")).not.toContainText("turned off");
});

test("the items of the count that failed are marked", async ({ page }) => {
  await fillIn(
    page,
    "List 3 pros and 3 cons",
    "## Pros\n\n- Cheap\n- Fast\n- Small\n\n## Cons\n\n- Loud\n- Ugly",
  );
  await button(page, "Verify").click();
  const items = card(page, "Output").getByRole("listitem");
  await expect(items.filter({ has: page.getByRole("img", { name: /of a count that failed/ }) })).toHaveText([
    "Loud",
    "Ugly",
  ]);
  await expect(items.filter({ has: page.getByRole("img", { name: /^Counted item 1/ }) })).toHaveText([
    "Cheap",
    "Loud",
  ]);
});

test("a case saves its edits as they stand, and not an invalid one", async ({ page, site }) => {
  const { id, saved } = await saveSuite(page, site, {
    name: "Edited",
    cases: [{ id: "a", task: "List 5 fruits in alphabetical order." }],
  });
  await visit(page, `/suites/${id}?case=a`);
  await expect(forecast(page)).toContainText("this case needs a judge to pass");
  await button(page, "Waive").click();
  await button(page, "Edit: 5 items").click();
  await field(page, "Exactly").fill("4x");
  await button(page, "Save").click();
  await expect(page.getByRole("alert").filter({ hasText: "The item-count check is invalid" })).toBeVisible();
  await expectSound(page);
  await field(page, "Exactly").fill("4");
  await expect(card(page, "Plan")).toContainText("· hidden test");
  await page.getByLabel("Tell the producer").check();
  await button(page, "Save").click();
  await expect(page.getByRole("list", { name: "Cases" })).toBeVisible();
  expect((await saved()).cases).toMatchObject([
    {
      waive: ["in alphabetical order"],
      checks: [{ demand: "5 fruits", options: { min: 4, max: 4 }, tell: true }],
    },
  ]);
});

test("a suite waives demands, or reads none, for every case", async ({ page, site }) => {
  const { id, saved } = await saveSuite(page, site, {
    name: "Shared",
    cases: [{ id: "a", task: "List 5 fruits in alphabetical order." }],
  });
  await visit(page, `/suites/${id}?tab=settings`);
  await field(page, "Waived demands").fill("in alphabetical order");
  await expect(page.getByTitle("Waived")).toHaveText("in alphabetical order");
  await page.getByLabel("Own checks only").check();
  await button(page, "Save").click();
  await expect.poll(saved).toMatchObject({ waive: ["in alphabetical order"], readDemands: false });

  await visit(page, `/suites/${id}?case=a`);
  await page.getByLabel("Own checks only").uncheck();
  await expect(demand(page, "5 fruits")).toContainText("Checked by code");
});

test("an import's columns can waive demands and turn their reading off", async ({ page }) => {
  await visit(page, "/suites/import");
  await field(page, "File of cases").setInputFiles({
    name: "Columns.csv",
    mimeType: "text/plain",
    buffer: Buffer.from("task,waive,read demands\nList 5 fruits in order.,in order,yes\n"),
  });
  const use = (column) => field(page, `Use of the column ${column}`).locator("option:checked");
  await expect(use("waive")).toHaveText("Waived demands");
  await expect(use("read demands")).toHaveText("Read demands");
});
