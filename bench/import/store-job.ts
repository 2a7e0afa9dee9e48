import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readEnvironment } from "@crosscheck/server/platform/environment";
import { openServices, openStorage } from "@crosscheck/server/platform/services";
import { saveCase } from "@crosscheck/server/suites/edit-cases";
import { findSuite } from "@crosscheck/server/suites/find-suite";
import { listCases } from "@crosscheck/server/suites/list-cases";
import { loadSuite } from "@crosscheck/server/suites/load-suite";
import { saveSuite } from "@crosscheck/server/suites/save-suite";
import { type Measure, measure } from "./measure";

const [file = "", count = "", dataDir = ""] = process.argv.slice(2);
const options = {
  environment: readEnvironment({ CROSSCHECK_DATA_DIR: dataDir }),
  migrationsDir: fileURLToPath(new URL("../../prisma/migrations", import.meta.url)),
  onError: console.error,
};
const services = await openServices(await openStorage(options), options);
const actor = { id: "bench", name: "Benchmark", email: "bench@example.com", role: "member" } as const;
const edit = (name: string, replaces: string | null): Promise<unknown> =>
  saveCase(services, actor, name, { base: null, replaces, case: { task: "List 3 teas." } });

await saveSuite(services, actor, { name: "Warm-up", cases: [{ id: "a", task: "List 2 teas." }] });
await edit("Warm-up", "a");
const results: Record<string, Measure> = {};
results.store = await measure(() =>
  saveSuite(services, actor, { name: "Bench", cases: JSON.parse(readFileSync(file, "utf8")) }),
);
const head = await findSuite(services, "Bench");
let id: string | null = null;
results.page = await measure(async () => {
  id = (await listCases(services, head, { cursor: String(head.caseCount - 100) })).items[0]?.id ?? null;
});
results.search = await measure(() => listCases(services, head, { q: "no such words" }));
results.edit = await measure(() => edit("Bench", id));
results.load = await measure(async () => {
  const { version, suite } = await loadSuite(services, "Bench");
  if (version !== 2 || suite.cases.length !== Number(count))
    throw new Error("The suite did not come back whole.");
});
await services.close();
console.log(JSON.stringify(results));
