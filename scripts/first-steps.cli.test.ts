import { execFile } from "node:child_process";
import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { listOf, quoteIn } from "@crosscheck/core/testing/scripted-model";
import { withEmptyPglite } from "@crosscheck/db/testing/empty-pglite";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { expect, it, onTestFinished } from "vitest";
import { freePort, launch } from "../apps/cli/src/testing/crosscheck";
import { pathWithCommand } from "../apps/cli/src/testing/path-with-command";
import { scratchFolder } from "../apps/cli/src/testing/scratch-folder";
import { codeBlocks } from "./lib/code-blocks.mjs";
import { root } from "./lib/run.mjs";

function produce({ messages }) {
  const all = messages.map(({ content }) => content).join("\n");
  const ticket = /bug or account: (.*)/.exec(all)?.[1];
  if (all.includes("warm tone")) return "We are so sorry that you paid twice. Your refund is on its way.";
  if (!ticket) return listOf(all.includes("gave 2") ? 3 : 2);
  if (all.includes("All tickets") || ticket.includes("charged")) return "billing";
  if (all.includes("about refunds") && ticket.includes("refund")) return "billing";
  return /crashes|blank|vanish/.test(ticket) ? "bug" : "account";
}

/** The kindest reply that the request's schema allows. */
function approve(schema, quote) {
  if (schema.properties)
    return Object.fromEntries(
      Object.entries(schema.properties).map(([key, part]) => [key, approve(part, quote)]),
    );
  if (schema.enum) return schema.enum.includes(9) ? 9 : schema.enum[0];
  return { string: quote, boolean: true }[schema.type] ?? 9;
}

const usage = { inputTokens: 60, outputTokens: 20 };
const models = {
  "qwen3:4b-instruct": { reply: (request) => ({ text: produce(request), ...usage }) },
  "gemma3:4b": {
    reply: (request) => ({ text: JSON.stringify(approve(request.format, quoteIn(request))), ...usage }),
  },
};

/** A new user's folder and shell, with none of this machine's agents or models in reach. */
async function newUser() {
  const ollama = await startScriptedOllama({ models });
  onTestFinished(() => ollama.close());
  const cwd = await scratchFolder();
  return { cwd, env: { HOME: cwd, PATH: await pathWithCommand(), OLLAMA_HOST: ollama.url } };
}

/**
 * Saves each titled block, gives each `sh` block to `run`, and looks for the lines of a `text` block, in order, in
 * what the last one printed. Any other block fails. Returns the exit codes.
 */
async function follow(blocks, cwd, run) {
  const codes = [];
  let printed = "";
  for (const { heading, language, file, text } of blocks) {
    if (file) await writeFile(join(cwd, file), text);
    else if (language === "sh") {
      const { code = 0, stdout, stderr } = await run(text);
      printed = stderr + stdout;
      codes.push(code);
    } else {
      expect(language, `Nothing runs this block under "${heading}":\n${text}`).toBe("text");
      for (const line of text.trimEnd().split("\n")) {
        expect(printed, heading).toContain(line);
        printed = printed.slice(printed.indexOf(line) + line.length);
      }
    }
  }
  return codes;
}

const shell = (text, user) =>
  promisify(execFile)("bash", ["-e", "-c", text], user).catch((failure) => failure);

it("the tutorial works as written", async () => {
  const { cwd, env } = await newUser();
  const workflow = { PRODUCER: "ollama/qwen3:4b-instruct", GITHUB_STEP_SUMMARY: join(cwd, "summary") };
  const run = (text) => shell(text, { cwd, env: { ...env, ...workflow } });
  expect(await follow(codeBlocks("docs/tutorial.md"), cwd, run)).toEqual([1, 0, 1, 1, 0, 1, 0]);
  expect(await readFile(workflow.GITHUB_STEP_SUMMARY, "utf8")).toContain("reaches the minimum");
  expect(await readFile(join(cwd, "reports/junit.xml"), "utf8")).toContain('tests="8"');
});

it("the example of an agent's claims works as written", async () => {
  const user = await newUser();
  const blocks = codeBlocks("docs/agent-claims.md").slice(0, 3);
  expect(await follow(blocks, user.cwd, (text) => shell(text, user))).toEqual([1]);
});

/** Commands that install or build, and so are too slow to run here, with what stands for each. */
const coveredElsewhere = {
  "npm start": ".ci/run installs and builds with the same functions, and `serve` is started below",
  "npm test": ".ci/run",
  "npm link": "pathWithCommand makes the same link, without touching npm's global folder",
  "npm install --prefix . /path/to/crosscheck-0.1.0.tgz": "scripts/test-package.mjs",
  'export PATH="$PWD/node_modules/.bin:$PATH"': "scripts/test-package.mjs",
};
const commandsIn = (text) => text.replace(/ +#.*/g, "").trim().split("\n");

/** Makes the admin and an API key, with the requests that the setup link's page and Settings send. */
async function firstKey({ origin, searchParams }) {
  const post = (path, body, cookie = "") =>
    fetch(`${origin}/api/internal/${path}`, {
      method: "POST",
      headers: { origin, cookie, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
  const admin = { name: "Admin", email: "admin@example.com", password: "correct horse" };
  const { headers } = await post("setup", { ...admin, token: searchParams.get("token") });
  const cookie = headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");
  return (await (await post("api-keys", { name: "App" }, cookie)).json()).apiKey;
}

it("the README works as written", async () => {
  const user = await newUser();
  const { cwd } = user;
  const recording = join(root, "packages/core/src/input/transcripts/recordings/claude-code-stubborn");
  await cp(recording, join(cwd, ".claude/projects/app"), { recursive: true });
  const port = await freePort();
  const dataDir = await withEmptyPglite(await scratchFolder());
  const env = { ...user.env, PORT: String(port), CROSSCHECK_DATA_DIR: dataDir, KEY: "" };

  async function serve(text) {
    const [command, ...others] = commandsIn(text);
    expect(others).toEqual([]);
    const server = launch(command.split(" ").slice(1), { cwd, env });
    onTestFinished(() => server.stop("SIGKILL").then(() => {}));
    const stdout = await server.printed(/token=\S+\n/);
    env.KEY = await firstKey(new URL(/http\S+token=\S+/.exec(stdout)[0]));
    return { stdout, stderr: "" };
  }
  const run = (text) =>
    text.startsWith("crosscheck serve")
      ? serve(text)
      : shell(text.replaceAll(":3000/", `:${port}/`), { cwd, env });
  const blocks = codeBlocks("README.md").filter(
    ({ text }) => !commandsIn(text).every((command) => Object.hasOwn(coveredElsewhere, command)),
  );
  // Such a block must not be run by mistake: it would install, or start these tests again.
  expect(blocks.filter(({ text }) => commandsIn(text).some((command) => /^np[mx] /.test(command)))).toEqual(
    [],
  );
  expect(await follow(blocks, cwd, run)).toEqual([0, 0, 0]);
  expect(await readFile(join(cwd, ".claude/settings.json"), "utf8")).toContain("hook run");
});
