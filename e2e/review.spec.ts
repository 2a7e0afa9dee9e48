import { readdirSync } from "node:fs";
import { listOf } from "@crosscheck/core/testing/scripted-model";
import { expect } from "@playwright/test";
import { seriousViolations } from "./expect-sound";
import { test as base, card, confirm, finishedRun, idle, send, visit } from "./fixtures";

/** Each test has a project of its own, and so a queue of its own. `other` is a member in a second browser. */
const test = base.extend({
  desk: async ({ page, site }, use, { testId }) => {
    const { id: project } = await send(page, site, "/api/internal/projects", { name: testId.slice(-20) });
    const add = (task, input = {}) =>
      finishedRun(page, site, { task: `List 5 fruits. ${task}`, output: listOf(4), project, ...input });
    await use({ url: `/review?project=${project}`, project, add });
  },
  other: async ({ page, site, browser }, use, { testId }) => {
    const context = await browser.newContext({ storageState: { cookies: [], origins: [] } });
    const other = await context.newPage();
    const { path } = await send(page, site, "/api/internal/invitations", { role: "member" });
    const account = {
      token: path.split("=")[1],
      name: "Second <i>reviewer</i>",
      email: `${testId}@example.com`,
      password: "correct horse",
    };
    await send(other, site, "/api/internal/join", account);
    await use(other);
    await context.close();
  },
});

const work = (page) => card(page, "Work");
const entries = (page) => card(page, "Queue").getByRole("listitem");
const alert = (page) => page.getByRole("main").getByRole("alert");

test("an admin invites by link, and the role decides what the newcomer can do", async ({
  page,
  browser,
  desk,
}) => {
  await desk.add("For the viewer.");
  await visit(page, "/settings/team");
  await expect(card(page, "Invitations")).toContainText("can only be reached from this machine");
  await page.getByLabel("Role", { exact: true }).selectOption("viewer");
  await page.getByRole("button", { name: "Make a link" }).click();
  const link = await page.getByText(/\/join\?token=/).innerText();
  await visit(page, link);
  await expect(page.getByRole("status")).toContainText("You are signed in as admin@example.com");

  const context = await browser.newContext({ storageState: { cookies: [], origins: [] } });
  const guest = await context.newPage();
  await visit(guest, link);
  await guest.getByLabel("Name").fill("Newcomer");
  await guest.getByLabel("Email").fill("newcomer@example.com");
  await guest.getByLabel("Password").fill("correct horse");
  await guest.getByRole("button", { name: "Create account" }).click();
  await expect(guest.getByRole("heading", { name: "Overview" })).toBeVisible();
  await visit(guest, desk.url);
  await expect(card(guest, "Decision")).toHaveText("As a viewer you can read reviews, and not decide them.");
  await visit(guest, "/settings/audit");
  await expect(guest.getByText("This page is for admins")).toBeVisible();

  await visit(page, "/settings/team");
  await page.getByLabel("Role of Newcomer").selectOption("member");
  await confirm(page, "Change the role");
  await expect(page.getByLabel("Role of Newcomer")).toHaveValue("member");
  await visit(guest, desk.url);
  await expect(guest.getByRole("button", { name: "Bad" })).toBeVisible();

  await page.getByRole("button", { name: "Reset password of Newcomer" }).click();
  await visit(guest, await page.getByText(/\/join\?token=/).innerText());
  await expect(guest.getByLabel("Email")).not.toBeEditable();
  await guest.getByLabel("New password").fill("another horse");
  await guest.getByRole("button", { name: "Set password" }).click();
  await expect(guest.getByRole("heading", { name: "Overview" })).toBeVisible();

  await page.getByRole("button", { name: "Remove Newcomer" }).click();
  await confirm(page, "Remove");
  await expect(card(page, "People")).not.toContainText("Newcomer");
  await guest.goto(desk.url);
  await expect(guest).toHaveURL(/sign-in/);
  await visit(page, "/settings/audit");
  await expect(page.getByRole("list", { name: "Changes" })).toContainText(
    /Removed a person.*viewer to member.*Joined the team.*Made an invitation/,
  );
  await context.close();
});

test("every page but those for getting in sends a signed-out visitor to sign in", async ({ site }) => {
  const pages = readdirSync("apps/web/src/app", { recursive: true }).filter((file) =>
    file.endsWith("page.tsx"),
  );
  const open = [];
  for (const file of pages) {
    const path = `/${file.replace(/\(\w+\)\/|\/?page\.tsx/g, "")}`;
    const response = await fetch(site.url + path, { redirect: "manual" });
    if (!response.headers.get("location")?.startsWith("/sign-in")) open.push(path);
  }
  expect(open.sort()).toEqual(["/join", "/setup", "/sign-in"]);
});

test("the whole queue by keyboard alone", async ({ page, desk }) => {
  for (const name of ["First.", "Second.", "Third.", "Fourth.", "Fifth."]) await desk.add(name);
  await visit(page, desk.url);
  const { keyboard } = page;
  const at = (text) => expect(work(page)).toContainText(text);
  await keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Next item");
  await idle(page);
  await keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await keyboard.press("j").then(() => at("Second."));
  await keyboard.press("k").then(() => at("First."));

  // Neither the decision nor the next item may wait for the server.
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/api/internal/**", (route) => held.then(() => route.continue()));
  await keyboard.press("n");
  await keyboard.type("big gaps, sadly");
  await keyboard.press("Escape");
  await keyboard.press("b").then(() => at("Second."));
  const saved = page.waitForResponse("**/decision");
  release();
  await saved;

  await keyboard.press("g");
  await expect(page.getByRole("radio", { name: /Item count: Asked for 5/ })).toBeChecked();
  expect(await seriousViolations(page)).toEqual([]);
  await keyboard.type("Four is enough here.");
  await keyboard.press("Control+Enter").then(() => at("Third."));
  await keyboard.press("b").then(() => at("Fourth."));
  await keyboard.press("u").then(() => at("Third."));
  await expect(card(page, "History")).toContainText(/called it bad.*reopened it/);
  await keyboard.press("t").then(() => at("taken by you"));
  await keyboard.press("c");
  await keyboard.type("All alike.");
  await keyboard.press("Control+Enter");
  await expect(card(page, "Comments").getByRole("article")).toContainText("All alike.");
  await keyboard.press("Escape");
  await expect(entries(page)).toHaveCount(3);
  await keyboard.press("e");
  await expect(page.getByRole("dialog")).toContainText("Decide 3 items");
  await keyboard.press("Control+Enter");
  await expect(page.getByText("No item matches")).toBeVisible();

  await visit(page, `${desk.url}&status=decided`);
  await entries(page).filter({ hasText: "First." }).getByRole("button").click();
  await expect(card(page, "History")).toContainText("big gaps, sadly");
  await visit(page, `/runs?project=${desk.project}&outcome=good`);
  await expect(page.getByRole("list", { name: "Runs" })).toContainText(/failed.*Second\..*Overturned: good/);
});

test("of two decisions at once one wins, and the other reviewer is told and keeps the note", async ({
  page,
  other,
  desk,
}) => {
  await desk.add("Contested.");
  const reviewers = [page, other];
  let [arrived, bothArrived] = [0, () => {}];
  const together = new Promise((resolve) => {
    bothArrived = resolve;
  });
  for (const [index, reviewer] of reviewers.entries()) {
    await visit(reviewer, desk.url);
    await reviewer.getByLabel("Note").fill(`Note ${index}`);
    await reviewer.route("**/decision", async (route) => {
      if (++arrived === 2) bothArrived();
      await together.then(() => route.continue());
    });
  }
  const answers = Promise.all(reviewers.map((reviewer) => reviewer.waitForResponse("**/decision")));
  for (const reviewer of reviewers) await reviewer.getByRole("button", { name: "Bad" }).click();
  const lost = (await answers).findIndex((answer) => answer.status() === 409);
  const loser = reviewers[lost];
  await expect(alert(loser)).toContainText(/has already decided that this work is bad.*Your note is kept/);
  await loser.getByRole("link", { name: "Go to the item" }).click();
  await expect(card(loser, "History")).toContainText(`Note ${1 - lost}`);
  await expect(loser).toHaveURL(/item=/);
  await visit(loser, loser.url());
  await expect(loser.getByLabel("Note")).toHaveValue(`Note ${lost}`);
  await loser.getByRole("button", { name: "Post my note as a comment" }).click();
  await expect(card(loser, "Comments")).toContainText(`Note ${lost}`);
});

test("a double click decides once, and undo reopens only one's own decision", async ({
  page,
  other,
  desk,
}) => {
  for (const name of ["First.", "Second.", "Third."]) await desk.add(name);
  await visit(page, desk.url);
  const bad = page.getByRole("button", { name: "Bad" });
  await bad.click();
  await expect(work(page)).toContainText("Second.");
  await bad.hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expect(card(page, "Decision")).toContainText("Marked bad: List 5 fruits. First.");
  await visit(other, desk.url);
  await other.getByLabel("Assign to").selectOption({ index: 1 });
  await other.getByLabel("Assign to").press("b");
  await expect(card(page, "Decision")).toContainText("decided that this is bad");
  await page.keyboard.press("u");
  await expect(entries(page)).toHaveText([/First/, /Third/]);
});

test("Decide all takes the note along and counts only what it decides", async ({
  page,
  other,
  site,
  desk,
}) => {
  for (const name of ["First.", "Second.", "Third.", "Fourth."]) await desk.add(name);
  const take = () => send(other, site, "/api/internal/review/next", { project: desk.project });
  await take();
  await visit(page, desk.url);
  await page.getByLabel("Note").fill("All one short.");
  await page.getByRole("button", { name: /Decide all/ }).click();
  await expect(page.getByRole("dialog").getByLabel("Note")).toHaveValue("All one short.");
  await take();
  await page.getByRole("button", { name: "Mark 3 as bad" }).click();
  await expect(page.getByRole("dialog")).toContainText("Nothing was decided");
  await confirm(page, "Mark 2 as bad");
  await visit(page, `${desk.url}&status=decided`);
  await expect(entries(page)).toHaveCount(2);
  await expect(card(page, "History")).toContainText("All one short.");
});

test("a lost decision follows its reviewer, and neither it nor their note reaches the next user", async ({
  page,
  other,
  site,
  desk,
}) => {
  await desk.add("Cut off.");
  await visit(other, desk.url);
  await other.getByLabel("Note").fill("Private.");
  await other.route("**/decision", (route) => route.abort());
  await other.getByRole("button", { name: "Bad" }).click();
  await visit(other, "/runs");
  await expect(alert(other)).toContainText(/Cut off.*was not recorded/);
  await other.getByRole("link", { name: "Go to the item" }).click();
  await expect(other.getByLabel("Note")).toHaveValue("Private.");

  await other.context().addCookies(await page.context().cookies(site.url));
  await other.unrouteAll();
  await other.getByRole("button", { name: "Bad" }).click();
  await expect(alert(other)).toContainText("Someone else has signed in");
  await visit(other, desk.url);
  await expect(other.getByLabel("Note")).toHaveValue("");
  await expect(alert(other)).toBeHidden();
});

test("others' actions appear live and leave what is being typed alone", async ({ page, other, desk }) => {
  const markup = '<img src="x" onerror="document.title=1">';
  await desk.add("Shared.");
  await visit(page, desk.url);
  await visit(other, desk.url);
  const sidebar = page.getByRole("navigation", { name: "Main" });
  const open = Number((await sidebar.textContent()).match(/(\d+) open/)[1]);
  await page.getByLabel("Note").pressSequentially("Half a thou");

  await desk.add("Later.");
  await expect(entries(page)).toHaveCount(2);
  await expect(sidebar).toContainText(`${open + 1} open`);

  await work(other)
    .getByText("Bananas are")
    .dblclick({ position: { x: 10, y: 5 } });
  await expect(card(other, "Comments").getByRole("blockquote")).toHaveText("Bananas");
  await other.keyboard.press("c");
  await other.keyboard.type(`${markup} @Adm`);
  await other.keyboard.press("Enter");
  await other.keyboard.press("Control+Enter");
  await expect(card(page, "Comments").getByRole("article")).toContainText(
    new RegExp(`Bananas.*Second <i>reviewer</i>.*${markup} @Admin`),
  );
  await expect(work(page).locator("mark")).toHaveText("Bananas");
  await expect(page.locator("main img, main i")).toHaveCount(0);

  await other.getByRole("button", { name: "Bad" }).click();
  await expect(card(page, "Decision")).toContainText("decided that this is bad");
  await page.keyboard.type("ght");
  await expect(page.getByLabel("Note")).toHaveValue("Half a thought");
  await expect(work(page)).toContainText("Shared.");

  await page.getByRole("button", { name: "Reply" }).click();
  await page.getByLabel("Reply").fill("Seen.");
  await visit(other, "/review/inbox");
  await page.getByLabel("Reply").press("Control+Enter");
  await other.getByRole("link", { name: /Unread: Admin replied: Seen\./ }).click();
  await expect(card(other, "Comments")).toContainText("Seen.");
  await expect(other.getByRole("navigation", { name: "Main" })).not.toContainText("unread");
  await other.getByRole("link", { name: "Open the run" }).click();
  await expect(card(other, "Comments")).toContainText(/Open the review item.*Seen\./);
});

test("sending back starts an attempt with the note, in the same ledger", async ({ page, desk }) => {
  const id = await desk.add("Send it back.", { producer: "ollama/steady", judge: "ollama/judge" });
  await visit(page, desk.url);
  await page.keyboard.press("s");
  await page.getByLabel("What should change").fill("Add a fifth.");
  const sent = page.waitForResponse("**/decision");
  await page.getByRole("dialog").getByRole("button", { name: "Send back" }).click();
  await sent;

  await visit(page, `/runs/${id}?view=changes`);
  await expect(page.locator("main header").first()).toContainText(/passed.*Sent back with: Add a fifth\./);
  await expect(card(page, "Draft").locator("ins")).toHaveText(/^5\. Figs/);
  await expect(card(page, "Calls")).toContainText(/Judge attempt 1.*Produce attempt 2.*Judge attempt 2/i);
  await expect(card(page, "Judge")).toContainText(/A reason about relevance\..*Cherries are worth keeping/);
  await page.getByRole("link", { name: "Attempt 1" }).click();
  await expect(page.locator("main header").first()).toContainText(/failed.*Reviewed: bad.*sent it back/);

  await visit(page, `${desk.url}&status=decided`);
  await page.getByRole("button", { name: "Reopen" }).click();
  await expect(card(page, "Decision")).toContainText("Reopening has not stopped the attempt");
});

test("a blind item shows its verdict only after the answer, and an overturn reaches the insights", async ({
  page,
  other,
  site,
  desk,
}) => {
  await visit(page, "/settings/review");
  await page.getByLabel("Share in percent").fill("100");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(card(page, "Blind review")).toContainText("100% of passes");
  await desk.add("Drawn.", { output: listOf(5), judge: "ollama/judge" });
  await send(page, site, "/api/internal/review/sampling", { percent: 0 }, "PUT");
  await visit(other, `/runs?project=${desk.project}`);
  await other.getByRole("link", { name: /blind.*Drawn/i }).click();
  await expect(other.getByText("This run awaits a blind review")).toBeVisible();

  await visit(page, desk.url);
  await expect(work(page)).toContainText("Is this work good or bad?");
  expect(await page.content()).not.toMatch(/Verified:|A reason about|Counted item/);
  await page.keyboard.press("b");
  await expect(page.getByRole("dialog")).toContainText("You and the machine disagree");
  await page.getByLabel("Reason").fill("It says nothing about any of them.");
  await page.getByRole("radio", { name: /for depth/ }).check();
  await page.getByRole("button", { name: "Save the reason" }).click();
  await expect(card(page, "History")).toContainText(
    /called it bad, blind.*Wrong: the judge's score for depth/,
  );

  await visit(page, `/review/insights?project=${desk.project}`);
  await expect(card(page, "Judges that people overturn")).toContainText(/ollama\/judge.*100% 1 of 1/);
  await expect(page.getByRole("link", { name: /False passes/ })).toContainText("1 of 1 drawn at random");
});
