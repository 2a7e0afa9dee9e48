import { mkdir } from "node:fs/promises";
import { readEnvironment } from "@crosscheck/server/platform/environment";
import { openStorage } from "@crosscheck/server/platform/services";
import { expect, test } from "@playwright/test";
import { migrationsDir, releasedFormats } from "../apps/cli/src/compatibility/released-formats";
import { card, send, visit } from "./fixtures";
import { startSite } from "./site";

for (const { version, given, runs, answers, unpackDataDirectory } of releasedFormats) {
  test(`the runs of format ${version} show with the verdicts that they were given`, async ({
    page,
  }, info) => {
    const from = info.outputPath("data");
    await mkdir(from, { recursive: true });
    unpackDataDirectory(from);
    // The stored endpoint's port may be anybody's by now.
    const database = await openStorage({
      environment: readEnvironment({ CROSSCHECK_DATA_DIR: from }),
      migrationsDir,
      onError: console.error,
    });
    await database.prisma.endpoint.deleteMany().finally(() => database.close());

    const site = await startSite({ from });
    try {
      await send(page, site, `${site.url}/api/internal/sign-in`, {
        email: given.emails[0],
        password: given.password,
      });
      for (const name of ["passed", "nothingToCheck", "editedChecks", "panel", "failed"]) {
        const { verdict, reason } = answers[`runs/${runs[name]}`];
        await visit(page, `${site.url}/runs/${runs[name]}`);
        await expect(page.locator("main header").first()).toHaveText(new RegExp(`^${verdict}`));
        await expect(page.getByRole("heading", { level: 1 })).toHaveText(reason);
        await expect(card(page, "Checks")).toBeVisible();
        await expect(page.locator("[data-demand], [data-glyph=unchecked]")).toHaveCount(0);
      }
    } finally {
      await site.close();
    }
  });
}
