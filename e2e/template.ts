import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withEmptyPglite } from "@crosscheck/db/testing/empty-pglite";
import { request } from "@playwright/test";
import { admin } from "./fixtures";
import { startSite } from "./site";

/** Sets up one data directory with a signed-in admin. Copying it is several seconds quicker than making another. */
export default async function makeTemplate() {
  const folder = await mkdtemp(join(tmpdir(), "crosscheck-e2e-template-"));
  process.env.E2E_TEMPLATE = folder;
  const site = await startSite({ from: await withEmptyPglite(join(folder, "empty")), isSetUp: false });
  try {
    const client = await request.newContext({
      baseURL: site.url,
      extraHTTPHeaders: { origin: site.url },
      failOnStatusCode: true,
    });
    await client.post("/api/internal/setup", {
      data: { ...admin, token: new URL(site.setupLink).searchParams.get("token") },
    });
    // Nothing is drawn for blind review unless a test asks for it.
    await client.put("/api/internal/review/sampling", { data: { percent: 0 } });
    await client.storageState({ path: join(folder, "session.json") });
    await site.saveTo(join(folder, "data"));
  } finally {
    await site.close();
  }
  return () => rm(folder, { recursive: true });
}
