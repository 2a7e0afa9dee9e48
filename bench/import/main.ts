import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readSuite } from "@crosscheck/core/input/read-suite";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { formats, makeFile } from "./make-file";
import type { Measure } from "./measure";

const sizes = [10_000, 100_000];
/** Ten times the rows give 10 when growth is linear and 100 when it is quadratic. */
const most = 15;
const folder = mkdtempSync(join(tmpdir(), "crosscheck-bench-"));

function save(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

function run(job: string, ...args: string[]): Record<string, Measure> {
  const script = fileURLToPath(new URL(job, import.meta.url));
  return JSON.parse(
    execFileSync(process.execPath, ["--import", "tsx", script, ...args], { encoding: "utf8" }),
  );
}

function printRow(label: string, ...cells: string[]): void {
  console.log(label.padEnd(24) + cells.map((cell) => cell.padStart(11)).join(""));
}

function report(label: string, [small, large]: (Measure | undefined)[], withMemory = true): void {
  if (!small || !large) throw new Error(`${label} was not measured.`);
  const [time, memory] = [large.seconds / small.seconds, large.megabytes / small.megabytes];
  const met = time <= most && (!withMemory || memory <= most);
  const memories = [
    `${small.megabytes.toFixed(0)} MB`,
    `${large.megabytes.toFixed(0)} MB`,
    memory.toFixed(1),
  ];
  const times = [`${small.seconds.toFixed(2)} s`, `${large.seconds.toFixed(2)} s`, time.toFixed(1)];
  printRow(label, ...times, ...memories.map((cell) => (withMemory ? cell : "")), met ? "met" : "MISSED");
  if (!met) process.exitCode = 1;
}

try {
  console.log(
    `Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}. Processor time and peak memory\n`,
  );
  printRow("Rows", "10,000", "100,000", "Ratio", "10,000", "100,000", "Ratio", `At most ${most}`);
  for (const format of formats) {
    const sample = save("sample", makeFile(format, 10));
    const results = sizes.map((size) =>
      run("read-job.ts", save("rows", makeFile(format, size)), `${size}`, sample),
    );
    report(
      `Read ${format}`,
      results.map(({ read }) => read),
    );
  }
  const stored: Record<string, Measure>[] = [];
  for (const size of sizes) {
    const { cases } = await readSuite(Buffer.from(makeFile("CSV", size)), "rows", builtInVerifiers);
    stored.push(
      run("store-job.ts", save("cases", JSON.stringify(cases)), `${size}`, join(folder, `data-${size}`)),
    );
  }
  // Starting the embedded database takes more memory than storing does, and so hides its peak.
  const steps = {
    store: "Store, embedded",
    page: "List a late page",
    search: "Search",
    edit: "Edit one case",
    load: "Load all",
  };
  for (const [step, label] of Object.entries(steps))
    report(
      label,
      stored.map((results) => results[step]),
      step === "store",
    );
} finally {
  rmSync(folder, { recursive: true, force: true });
}
