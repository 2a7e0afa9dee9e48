import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { startWorld, type World } from "./scripted-world";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export const recordedFile: string = here("recorded.json");
export const configurations: string[] = readdirSync(here("configurations")).filter((name) =>
  /^\d/.test(name),
);

export interface Observed {
  /** A letter a run, by provider, test and prompt: Passed, Failed, Unchecked, or Error for inconclusive. */
  verdicts: string;
  exitCode: number;
  /** What the producers were sent, sorted. */
  requests: string[];
}

const environment = ({ url }: World): NodeJS.ProcessEnv => ({
  ...{ NODE_ENV: "production" as const, PATH: process.env.PATH, HOME: process.env.HOME, WORLD: url },
  ...{ OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: "key-of-openai", APP_TOKEN: "token-of-the-app" },
  ...{ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: "key-of-anthropic", OLLAMA_BASE_URL: url },
  ...{ GOOGLE_API_BASE_URL: url, GOOGLE_API_KEY: "key-of-google", PYTHONDONTWRITEBYTECODE: "1" },
});

function run(
  program: string,
  args: string[],
  env: NodeJS.ProcessEnv,
): Promise<{ exitCode: number; out: string; log: string }> {
  return new Promise((resolve) =>
    execFile(program, args, { env, cwd: here("."), maxBuffer: 1e8 }, (error, out, log) =>
      resolve({ exitCode: Number(error?.code ?? 0), out, log }),
    ),
  );
}

/** What each of these configurations gives. */
export async function observeCrosscheck(names: string[]): Promise<(Observed & { printed: string })[]> {
  const worlds = await Promise.all(names.map(startWorld));
  const commands = worlds.map((world, index) => ({
    args: ["suite", "run", `configurations/${names[index]}`, "--json"],
    env: environment(world),
  }));
  const { out, log } = await run(process.execPath, [here("in-one-process.mjs"), JSON.stringify(commands)], {
    NODE_ENV: "production",
  });
  await Promise.all(worlds.map((world) => world.close()));
  const [outs, logs] = [out.split("\0"), log.split("\0")];
  if (outs.length <= names.length) throw new Error(`${names[outs.length - 1]} did not end:\n${logs.at(-1)}`);
  return worlds.map(({ requests }, index) => {
    const lines = `${outs[index]}`.split("\n");
    const exitCode = Number(lines.pop());
    const letters = lines.map((line) => {
      const { verdict, cause } = JSON.parse(line);
      return verdict === "passed" ? "P" : verdict === "failed" ? "F" : cause === "unchecked" ? "U" : "E";
    });
    return {
      exitCode,
      requests: requests.sort(),
      verdicts: letters.join(""),
      printed: `${outs[index]}${logs[index]}`,
    };
  });
}

interface Result {
  success: boolean;
  failureReason: number;
  testIdx: number;
  promptIdx: number;
  provider: object;
}

export async function observePromptfoo(program: string, name: string): Promise<Observed> {
  const folder = mkdtempSync(join(tmpdir(), "promptfoo-"));
  const report = join(folder, "report.json");
  const flags = ["-o", report, "--no-table", "--no-write", "--no-progress-bar", "--no-cache"];
  const world = await startWorld();
  const { out, log, exitCode } = await run(
    program,
    ["eval", "-c", `configurations/${name}`, ...flags],
    environment(world),
  );
  await world.close();
  try {
    const results: Result[] = JSON.parse(readFileSync(report, "utf8")).results.results;
    const columns = results
      .toSorted((a, b) => a.promptIdx - b.promptIdx)
      .map(({ provider }) => JSON.stringify(provider));
    const rank = ({ provider }: Result): number => columns.indexOf(JSON.stringify(provider));
    results.sort((a, b) => rank(a) - rank(b) || a.testIdx - b.testIdx || a.promptIdx - b.promptIdx);
    const letters = results.map(({ success, failureReason }) =>
      success ? "P" : failureReason === 2 ? "E" : "F",
    );
    return { exitCode, requests: world.requests.sort(), verdicts: letters.join("") };
  } catch (cause) {
    throw new Error(`promptfoo wrote no report for ${name}:\n${out}${log}`, { cause });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** What Crosscheck should give where promptfoo gave this. */
export function intended(name: string, { verdicts, exitCode, requests }: Observed): Observed {
  // promptfoo passes a test that has no assertion.
  const own = name.includes("no-assertions") ? verdicts.replaceAll("P", "U") : verdicts;
  return { verdicts: own, exitCode: exitCode === 100 ? 1 : exitCode, requests };
}
