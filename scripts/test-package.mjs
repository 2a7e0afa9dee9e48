// Installs the package in an empty folder outside the checkout, as a user other than root, and uses it.
// By default from `npm pack`. With --git, from the checkout's last commit by a git URL.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  copyFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { tsImport } from "tsx/esm/api";
import { codeBlocks } from "./lib/code-blocks.mjs";
import { root, run } from "./lib/run.mjs";

const folder = mkdtempSync(join(tmpdir(), "crosscheck-package-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
const [cwd, home, bin] = /** @type {[string, string, string]} */ (
  ["project", "home", "bin"].map((name) => join(folder, name))
);
for (const made of [cwd, home, bin]) mkdirSync(made);
chmodSync(folder, 0o755);
chmodSync(home, 0o777);

let source = `git+${pathToFileURL(root)}`;
if (!process.argv.includes("--git")) {
  run("npm", ["pack", "--loglevel=error", "--pack-destination", folder]);
  source = join(folder, readdirSync(folder).find((name) => name.endsWith(".tgz")) ?? "");
}
execFileSync("npm", ["install", "--prefix", ".", "--no-audit", "--no-fund", "--loglevel=error", source], {
  cwd,
  stdio: "inherit",
});

// Under root the rest runs as nobody, who can read the installation and write only to the home folder.
const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
const node = join(bin, "node");
// Root's own Node may be out of that user's reach. It is copied only then, since a copy may lose its libraries.
const reachable = spawnSync(process.execPath, ["--version"], { ...user, cwd: home }).status === 0;
(reachable ? symlinkSync : copyFileSync)(process.execPath, node);
/** @type {NodeJS.ProcessEnv} */
const bare = { NODE_ENV: "production", PATH: bin, HOME: home };
const asUser = { ...user, cwd: home, env: bare };
const command = join(cwd, "node_modules/.bin/crosscheck");
const given = { task: "List 3 fruits.", output: "- Apple\n- Pear" };

const verified = spawnSync(command, ["verify", "-", "--json"], {
  ...asUser,
  input: JSON.stringify(given),
  encoding: "utf8",
});
assert.equal(verified.status, 1, verified.stderr);
assert.equal(JSON.parse(verified.stdout).reason, "Asked for 3 items, gave 2");
console.log("verify works.");

// Python's parser is the one that is not bundled, and has to be found among the installed packages.
const python = { task: "Write a Python function.", output: "```python\nprint 'hi'\n```" };
const parsed = spawnSync(command, ["verify", "-", "--json"], {
  ...asUser,
  input: JSON.stringify(python),
  encoding: "utf8",
});
assert.equal(parsed.status, 1, parsed.stderr);
assert.match(JSON.parse(parsed.stdout).reason, /gave a syntax error/);
console.log("Python is parsed.");

const program = `import { type Run, verifyCase } from "crosscheck";
const run: Run = await verifyCase(${JSON.stringify(given)});
// @ts-expect-error The types are there, and a verdict is no number.
const _wrong: number = run.verdict;
console.log(run.verdict, (await verifyCase(${JSON.stringify(python)})).verdict);`;
writeFileSync(join(cwd, "use.mts"), program);
const tsc = [
  join(root, "node_modules/typescript/bin/tsc"),
  "--strict",
  "--module",
  "nodenext",
  "--target",
  "es2023",
];
execFileSync(process.execPath, [...tsc, "use.mts"], { cwd, stdio: "inherit" });
assert.equal(execFileSync(node, [join(cwd, "use.mjs")], asUser).toString(), "failed failed\n");
console.log("The library imports with its types.");

/** @type {typeof import("@crosscheck/providers/testing/free-port")} */
const { freePort } = await tsImport("@crosscheck/providers/testing/free-port", import.meta.url);
/** @type {typeof import("@crosscheck/server/testing/eventually")} */
const { eventually } = await tsImport("@crosscheck/server/testing/eventually", import.meta.url);
const port = await freePort();
/** @type {typeof import("@crosscheck/providers/testing/scripted-ollama")} */
const { startScriptedOllama } = await tsImport(
  "@crosscheck/providers/testing/scripted-ollama",
  import.meta.url,
);
const ollama = await startScriptedOllama({
  models: { "qwen3:4b-instruct": { reply: () => ({ text: "- Apple\n- Pear\n- Plum" }) } },
});
const env = { ...bare, PORT: String(port), OLLAMA_HOST: ollama.url };

const readme = codeBlocks("README.md");
/**
 * Runs the README's commands under a heading, after its line that sets the PATH, and expects the output that it shows.
 * @type {(heading: string, key: string) => Promise<void>}
 */
const follow = async (heading, key) => {
  const [commands, shown] = readme.filter((block) => block.heading === heading);
  const setPath = readme.flatMap(({ text }) => text.match(/^export PATH=.*/m) ?? [])[0];
  assert.ok(commands && shown && setPath, `The README has changed under "${heading}".`);
  const script = `${setPath}\ncd\n${commands.text.replaceAll(":3000/", `:${port}/`)}`;
  const shell = { ...user, cwd, env: { ...env, PATH: `${bin}:/usr/bin:/bin`, KEY: key } };
  const { stdout } = await promisify(execFile)("bash", ["-e", "-c", script], shell);
  for (const line of shown.text.split("\n")) assert.ok(stdout.includes(line), `No "${line}" in:\n${stdout}`);
  console.log(`"${heading}" works.`);
};

const server = spawn(command, ["serve", "--setup-models"], {
  ...asUser,
  env,
  stdio: ["ignore", "pipe", "inherit"],
});
try {
  let printed = "";
  for await (const piece of server.stdout.iterator({ destroyOnReturn: false })) {
    printed += piece;
    if (/token=\S+\n/.test(printed)) break;
  }
  const link = /http\S+token=\S+/.exec(printed)?.[0];
  assert.ok(link, `serve printed no link:\n${printed}`);
  const page = await (await fetch(link)).text();
  assert.match(page, /type="password"/);
  const script = await fetch(new URL(/\/_next\/static\/[^"]+\.js/.exec(page)?.[0] ?? "", link));
  assert.match(script.headers.get("content-type") ?? "", /javascript/);
  console.log("serve works.");

  const init = ["init", "--email", "admin@example.com", "--password-stdin", "--json"];
  const { apiKey } = JSON.parse(
    execFileSync(command, init, { ...asUser, env, input: "correct horse" }).toString(),
  );
  /** @type {(path: string, body?: object) => Promise<{ id: string, status: string, verdict: string, cause: string }>} */
  const ask = async (path, body) => {
    const headers = { authorization: `Bearer ${apiKey}` };
    const sent = body ? { method: "POST", body: JSON.stringify(body) } : {};
    return JSON.parse(await (await fetch(new URL(path, link), { headers, ...sent })).text());
  };
  /** @type {(input: object) => ReturnType<typeof ask>} */
  const finished = async (input) => {
    const { id } = await ask("/api/v1/runs", input);
    return eventually(() =>
      ask(`/api/v1/runs/${id}`).then((run) => !/queued|running/.test(run.status) && run),
    );
  };
  const output = python.output.replace("\n", `\n${"x = 1\n".repeat(20_000)}`);
  const run = await finished({ ...python, output });
  assert.equal(run.cause, "code", JSON.stringify(run).slice(0, 1000));
  console.log("A large draft is verified, in a thread.");

  const recording = join(root, "packages/core/src/input/transcripts/recordings/claude-code-stubborn");
  cpSync(recording, join(home, ".claude/projects/app"), { recursive: true });
  chmodSync(join(home, ".claude"), 0o777);
  await follow("Check your coding agent", apiKey);

  const produced = await finished({ task: given.task, producer: "ollama/qwen3:4b-instruct" });
  assert.equal(produced.verdict, "passed", JSON.stringify(produced).slice(0, 1000));
  // The Suites page fetches the starter suite as one of the dashboard's static files.
  const media = "static/media";
  const starter = readdirSync(join(cwd, "node_modules/crosscheck/apps/web/.next", media)).find((name) =>
    name.startsWith("starter."),
  );
  assert.match(await (await fetch(new URL(`/_next/${media}/${starter}`, link))).text(), /^cases:/m);
  console.log("A task runs, and the starter suite is served.");

  await follow("Put an application behind the gateway", apiKey);
} finally {
  await ollama.close();
  if (server.kill()) await once(server, "exit");
}
