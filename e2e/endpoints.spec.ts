import { listOf } from "@crosscheck/core/testing/scripted-model";
import { sendJson, startLocalServer } from "@crosscheck/providers/testing/local-server";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { startScriptedOpenAi } from "@crosscheck/providers/testing/scripted-openai";
import { expect } from "@playwright/test";
import { seriousViolations } from "./expect-sound";
import { card, confirm, finishedRun, send, test, visit } from "./fixtures";

const apiKey = "sk-test-4f9a8b7c6d5e0123";

test("an admin adds an endpoint, finds one of its 300 models, runs on it and removes it", async ({
  page,
  site,
}) => {
  const names = Array.from({ length: 300 }, (_, index) => `maker/model-${index}`);
  const models = Object.fromEntries(names.map((name) => [name, { reply: () => ({ text: listOf(5) }) }]));
  const hosted = await startScriptedOpenAi({ apiKey, models });
  try {
    await visit(page, "/settings/endpoints");
    await page.getByRole("button", { name: "Add endpoint" }).click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Provider").selectOption("Other, OpenAI-compatible");
    await dialog.getByLabel("Name").fill("Work");
    await dialog.getByLabel("Address").fill(hosted.url);
    await dialog.getByLabel("Key").fill("sk-wrong-00001111");
    await dialog.getByRole("button", { name: "Add", exact: true }).click();
    await expect(dialog.getByRole("alert")).toContainText("Incorrect API key provided: [key]");
    await expect(dialog.getByRole("button", { name: "Add anyway" })).toBeVisible();
    await dialog.getByLabel("Extra headers").fill("X-Team: research");
    await dialog.getByLabel("Key").fill(apiKey);
    await dialog.getByLabel("Concurrency limit").fill("2");
    await dialog.getByRole("button", { name: "Test connection" }).click();
    await expect(dialog.getByRole("status")).toContainText("Connected, with 300 models");
    expect(await seriousViolations(page)).toEqual([]);
    await dialog.getByRole("button", { name: "Add", exact: true }).click();
    const row = page.getByRole("listitem", { name: "work" });
    await expect(row).toContainText("Key saved, extra headers, at most 2 calls at once");
    expect(hosted.headers.at(-1)["x-team"]).toBe("research");

    await row.getByRole("button", { name: "Edit work" }).click();
    await dialog.getByLabel("Address").fill(`${hosted.url}/other`);
    await dialog.getByRole("button", { name: "Save" }).click();
    await expect(dialog.getByRole("alert")).toContainText("Enter the key again");
    await page.keyboard.press("Escape");
    await expect(dialog).toBeHidden();
    expect(await (await page.request.get("/settings/endpoints")).text()).not.toContain(apiKey);

    await row.getByRole("button", { name: "Test work" }).click();
    await row.getByRole("link", { name: "300 models" }).click();
    await expect(card(page, "Models")).toContainText("1 to 15 of 300");
    await page.getByLabel("Search models").fill("maker 299");
    await expect(card(page, "Models").getByRole("listitem")).toHaveText([/work\/maker\/model-299/]);
    await expect
      .poll(() => Object.fromEntries(new URL(page.url()).searchParams))
      .toEqual({ q: "maker 299", endpoint: "work" });
    expect(await seriousViolations(page)).toEqual([]);

    const id = await finishedRun(page, site, { task: "List 5 fruits.", producer: "work/maker/model-299" });
    expect((await (await page.request.get(`/api/v1/runs/${id}`)).json()).verdict).toBe("passed");

    await visit(page, "/settings/endpoints");
    await row.getByRole("button", { name: "Remove work" }).click();
    await confirm(page, "Remove");
    await expect(row).toHaveCount(0);
  } finally {
    await page.request.delete("/api/internal/endpoints/work", { headers: { origin: site.url } });
    await hosted.close();
  }
});

test("an admin tests and adds a service, and a conversation is run on it", async ({ page, site }) => {
  const app = await startLocalServer((_, __, response) => sendJson(response, 200, { answer: listOf(5) }));
  try {
    await visit(page, "/settings/endpoints");
    await page.getByRole("button", { name: "Add service" }).click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Name").fill("app");
    await dialog.getByLabel("Address").fill(app.url);
    await dialog.getByLabel("Body").fill('{"chat": "{{messages}}"}');
    await dialog.getByLabel("Path to the answer").fill("answer");
    await dialog.getByRole("button", { name: "Test" }).click();
    await expect(dialog.getByRole("status")).toContainText("It answered: 1. Apples");
    await dialog.getByRole("button", { name: "Add", exact: true }).click();
    await expect(card(page, "Services")).toContainText("target/app");

    await visit(page, "/new");
    await page.getByLabel("Task", { exact: true }).fill("List 5 fruits.");
    await page.getByText("Conversation and tools").click();
    await page
      .getByLabel("Messages")
      .fill('[{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]');
    await page.getByLabel("Producer", { exact: true }).selectOption("target/app");
    await page.getByRole("button", { name: "Run", exact: true }).click();
    await expect(card(page, "Transcript")).toContainText(/Hello.*List 5 fruits.*Apples/s);
  } finally {
    await page.request.delete("/api/internal/services/app", { headers: { origin: site.url } });
    await app.close();
  }
});

test("a model is pulled to the chosen Ollama", async ({ page, site }) => {
  const second = await startScriptedOllama({ models: {} });
  await send(page, site, "/api/internal/endpoints", { name: "gpu", kind: "ollama", url: second.url });
  try {
    await visit(page, "/settings");
    await page.getByLabel("Pull a model").fill("fresh");
    await page.getByLabel("To", { exact: true }).selectOption("gpu");
    await page.getByRole("button", { name: "Pull", exact: true }).click();
    await expect(card(page, "Models")).toContainText("gpu/fresh");
  } finally {
    await send(page, site, "/api/internal/endpoints/gpu", undefined, "DELETE");
    await second.close();
  }
});
