// Has the built command store an installation, and keeps it in a new folder for the compatibility tests.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { brotliCompressSync, constants, gunzipSync } from "node:zlib";
import { createApi } from "@crosscheck/server/api/api";
import { readEnvironment } from "@crosscheck/server/platform/environment";
import { openServices, openStorage } from "@crosscheck/server/platform/services";
import { freePort, launch } from "../../apps/cli/src/testing/crosscheck";
import { type Answer, fillInstallation, given, judgedRun, type Send, suiteName } from "./fill-installation";
import { startModels } from "./start-models";

if (!process.argv[2])
  throw new Error("Name the folder to make, such as apps/cli/src/compatibility/formats/2.");
const folder = resolve(process.argv[2]);
mkdirSync(folder);
const dataDir = mkdtempSync(join(tmpdir(), "crosscheck-format-"));
const models = await startModels(given.endpoint.apiKey);
const env = { PORT: String(await freePort()), OLLAMA_HOST: models.ollama.url, CROSSCHECK_DATA_DIR: dataDir };
const origin = `http://127.0.0.1:${env.PORT}`;

async function crosscheck(args: string[], input?: string): Promise<string> {
  const { code, stdout, stderr } = await launch(args, { env, input, cwd: folder }).ended;
  if (code !== 0) throw new Error(`crosscheck ${args[0]} exited with ${code}: ${stderr}`);
  return stdout;
}

const init = ["init", "--email", given.emails[0], "--password-stdin", "--json"];
const { apiKey }: { apiKey: string } = JSON.parse(await crosscheck(init, given.password));

let deliver: (request: Request) => Promise<Response> = fetch;
/** For what a key may not do. */
let cookie = "";

async function ask(method: string, path: string, body?: unknown): Promise<string> {
  const headers = { origin, ...(cookie ? { cookie } : { authorization: `Bearer ${apiKey}` }) };
  const response = await deliver(
    new Request(`${origin}/api/${path}`, { method, headers, body: JSON.stringify(body) }),
  );
  if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${await response.text()}`);
  if (path === "internal/sign-in") cookie = response.headers.getSetCookie()[0]?.split(";")[0] ?? "";
  return response.text();
}

const send: Send = async (...request) => JSON.parse((await ask(...request)) || "{}");

const answers: Record<string, Answer> = {};
const files: Record<string, string> = {};

async function keep(path: string): Promise<Answer> {
  const answer = await send("GET", `v1/${path}`);
  // What is used of a budget starts again each month.
  answer.budgets &&= answer.budgets.map(({ project, limit }) => ({ project, limit }));
  answers[path] = answer;
  return answer;
}

async function keepAnswers(): Promise<void> {
  for (const { id } of (await keep("runs?limit=200")).items) {
    for (const file of (await keep(`runs/${id}`)).files) {
      const path = `runs/${id}/file?path=${encodeURIComponent(file.path)}`;
      files[path] = await ask("GET", `v1/${path}`);
    }
  }
  const batches = (await keep("batches")).items.map(({ id }) => id);
  for (const id of batches) await keep(`batches/${id}`).then(() => keep(`batches/${id}/results`));
  await keep(`batches/${batches[0]}/comparison?baseline=${batches[1]}`);
  for (const { id } of (await keep("suites")).items)
    for (const version of [1, 2]) await keep(`suites/${id}?version=${version}`);
  const day = new Date().toISOString().slice(0, 10);
  for (const path of ["costs?", "calls?limit=200&"]) await keep(`${path}from=${day}&to=${day}&timeZone=UTC`);
}

function countRows(): Record<string, number> {
  const rows: Record<string, number> = {};
  let table = "";
  const backup = gunzipSync(readFileSync(join(folder, "backup.jsonl.gz")));
  for (const line of backup.toString().trimEnd().split("\n").slice(1, -1)) {
    if (line.startsWith("{")) table = JSON.parse(line).table;
    rows[table] = (rows[table] ?? -1) + 1;
  }
  return rows;
}

const server = launch(["serve"], { env });
const runs = await server
  .printed(/is ready/)
  .then(() => fillInstallation(send, models))
  .finally(() => server.stop("SIGKILL"));

// After that crash, the API without a worker: a new run stays queued, and nothing moves while the answers are kept.
const options = {
  environment: readEnvironment(env),
  migrationsDir: "prisma/migrations",
  onError: console.error,
};
const services = await openServices(await openStorage(options), options);
const api = createApi(services);
deliver = (request) => api(request, "127.0.0.1");
runs.queued = (await send("POST", "v1/runs", judgedRun)).id;
await keepAnswers();
writeFileSync(join(folder, "suite.yaml"), await ask("GET", `v1/suites/${suiteName}/export`));
await services.close();

const flags = ["--producer", judgedRun.producer, "--min-pass-rate", "0", "--json-report", "report.json"];
await crosscheck(["suite", "run", "suite.yaml", ...flags]);
await models.close();
await crosscheck(["backup", "backup.jsonl.gz"]);

const checksums = execFileSync("sh", ["-c", "sha256sum */migration.sql"], { cwd: "prisma/migrations" });
const record = {
  commit: execFileSync("git", ["rev-parse", "HEAD"]).toString().trim(),
  migrations: Object.fromEntries(
    [...checksums.toString().matchAll(/^(\w+) +(.+)\//gm)].map(([, checksum, name]) => [name, checksum]),
  ),
  given: { ...given, apiKey, secret: readFileSync(join(dataDir, "secret.key"), "utf8").trim() },
  runs,
  rows: countRows(),
  files,
  answers,
};
writeFileSync(join(folder, "record.json"), `${JSON.stringify(record, null, 1)}\n`);

const tar = execFileSync("tar", ["-c", "--sort=name", "--numeric-owner", "--owner=0", "--group=0", "."], {
  cwd: dataDir,
  maxBuffer: 2 ** 30,
});
// The template databases and the log repeat pages that lie tens of megabytes apart.
const params = { [constants.BROTLI_PARAM_LARGE_WINDOW]: 1, [constants.BROTLI_PARAM_LGWIN]: 27 };
writeFileSync(join(folder, "data-directory.tar.br"), brotliCompressSync(tar, { params }));
rmSync(dataDir, { recursive: true });
