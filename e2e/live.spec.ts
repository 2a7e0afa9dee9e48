import { expect } from "@playwright/test";
import { Ollama } from "ollama";
import { expectSound } from "./expect-sound";
import { card, send, test, visit } from "./fixtures";

test("the empty page's snippet brings a call, whose failure leads to its run", async ({ page, site }) => {
  await visit(page, "/live");
  const snippet = await card(page, "No live calls in this period").getByRole("status").innerText();
  await expectSound(page);

  const { id: project } = await send(page, site, "/api/internal/projects", { name: "Shop" });
  const { apiKey } = await send(page, site, "/api/internal/api-keys", { name: "app", project });
  const client = new Ollama({
    host: /host: "(.+)"/.exec(snippet)[1],
    headers: { Authorization: `Bearer ${apiKey}`, "X-Crosscheck-Tags": "feature=search" },
  });
  const messages = [{ role: "user", content: "List 3 fruits." }];
  for await (const { model } of await client.chat({ model: "steady", messages, stream: true }))
    expect(model).toBe("steady");

  await expect(card(page, "What fails most")).toContainText("Item count");
  await page.getByLabel("Group by tag").selectOption("feature");
  await expect(card(page, "By feature")).toContainText("search");
  await expectSound(page);
  await card(page, "By feature").getByRole("link", { name: "100%" }).click();
  await expect(page.getByRole("list", { name: "Runs" }).getByRole("listitem")).toHaveText([
    /Asked for 3 items, gave 5/,
  ]);
});
