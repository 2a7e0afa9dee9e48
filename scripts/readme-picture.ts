// Takes the manual's pictures: the dashboard's first example, verified by the built server with no model.
// Run `npm run build` first. CHROMIUM names a browser other than Playwright's own.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { freePort, launch } from "../apps/cli/src/testing/crosscheck";
import { root } from "./lib/run.mjs";

const dataDir = await mkdtemp(join(tmpdir(), "crosscheck-picture-"));
const port = String(await freePort());
// With no PATH and the server's own address for Ollama, no model on this machine is reached.
const env = { PATH: "", PORT: port, OLLAMA_HOST: `127.0.0.1:${port}`, CROSSCHECK_DATA_DIR: dataDir };
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const server = launch(["serve"], { env });
try {
  const greeting = await server.printed(/token=\S+\n/);
  const page = await browser.newPage({ viewport: { width: 1180, height: 640 }, reducedMotion: "reduce" });
  await page.goto(/http\S+token=\S+/.exec(greeting)?.[0] ?? "", { waitUntil: "networkidle" });
  await page.getByLabel("Email").fill("you@example.com");
  await page.getByLabel("Password").fill("correct horse");
  await page.getByRole("button", { name: "Create account" }).click();
  await page.getByRole("button", { name: "An agent whose tests fail" }).click();
  await page
    .locator("main header")
    .filter({ hasText: /Failed/i })
    .waitFor();
  await page.screenshot({ path: join(root, "docs/images/caught.png") });
  await page.getByRole("main").screenshot({ path: join(root, "docs/images/transcript.png") });
} finally {
  await browser.close();
  await server.stop();
  await rm(dataDir, { recursive: true });
}
