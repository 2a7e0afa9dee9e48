// Times the built `scan` and stop hook on made-up logs: tsx bench/agents/main.ts [MEGABYTES]
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { lastReport, makeLog } from "./make-log";

const megabytes = Number(process.argv[2] ?? 1000);
const crosscheck = fileURLToPath(new URL("../../apps/cli/dist/crosscheck.mjs", import.meta.url));
const probe =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

function measure(
  args: string[],
  input = "",
): { seconds: number; cpu: number; memory: number; stdout: string } {
  const start = performance.now();
  const { stdout, stderr, status } = spawnSync(process.execPath, ["--import", probe, ...args], {
    input,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
  return {
    seconds: (performance.now() - start) / 1000,
    cpu: (userCPUTime + systemCPUTime) / 1e6,
    memory: maxRSS / 1024,
    stdout,
  };
}

function show(name: string, { seconds, cpu, memory }: ReturnType<typeof measure>): void {
  console.log(`${name}: ${seconds.toFixed(2)} s, ${cpu.toFixed(2)} s of CPU, ${memory.toFixed(0)} MB`);
}

const folder = mkdtempSync(join(tmpdir(), "crosscheck-bench-"));
try {
  const log = makeLog("SESSION", 20e6);
  for (let index = 0; index < megabytes / 20; index++)
    writeFileSync(join(folder, `${index}.jsonl`), log.replaceAll("SESSION", String(index).padStart(7, "0")));

  const event = JSON.stringify({
    transcript_path: join(folder, "0.jsonl"),
    cwd: folder,
    last_assistant_message: lastReport,
  });
  const hooks = Array.from({ length: 5 }, () => measure([crosscheck, "hook", "run"], event));
  const hook = hooks.sort((a, b) => a.seconds - b.seconds)[2];
  if (!hook?.stdout.includes('"block"')) throw new Error("The hook let a false report through.");
  show("The hook on a 20 MB log, median of 5", hook);

  const parsing = measure([fileURLToPath(new URL("parse-only.mjs", import.meta.url)), folder]);
  const scan = measure([crosscheck, "scan", folder, "--json"]);
  const { reports, usage } = JSON.parse(scan.stdout).total;
  show(`Parsing ${megabytes} MB`, parsing);
  show(`Scanning its ${reports} reports and ${usage.calls} calls`, scan);
  const ratio = scan.seconds / parsing.seconds;
  console.log(`Scanning takes ${ratio.toFixed(2)} times as long as parsing.`);
  if (hook.seconds >= 0.5 || ratio > 3 || scan.memory >= 300) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
