import { access, constants, mkdir, stat, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { InputError } from "@crosscheck/core/input-error";
import type { Gate } from "./gate";
import { junitReport } from "./junit-report";
import { markdownReport } from "./markdown-report";
import type { SuiteReport } from "./suite-report";

export interface ReportFiles {
  junit?: string;
  markdown?: string;
  jsonReport?: string;
}

type Format = (report: SuiteReport, decision: Gate) => string;

/** Makes sure that each file can be written before anything runs, and leaves an earlier report in place till the end. */
export async function reportWriter(
  { junit, markdown, jsonReport }: ReportFiles,
  suiteFiles: string[],
): Promise<(report: SuiteReport, decision: Gate) => Promise<void>> {
  const formats: [string | undefined, Format][] = [
    [junit, junitReport],
    [markdown, markdownReport],
    [jsonReport, (report) => `${JSON.stringify(report, null, 2)}\n`],
  ];
  const wanted = formats.flatMap(([file, format]) => (file === undefined ? [] : [{ file, format }]));
  const taken = new Set(suiteFiles.map((file) => resolve(file)));
  for (const { file } of wanted) {
    if (taken.has(resolve(file)))
      throw new InputError(`${file} is named twice. Give each report a file of its own.`);
    taken.add(resolve(file));
    await requireWritable(file).catch(({ code, message }: NodeJS.ErrnoException) => {
      throw new InputError(`Cannot write a report to ${file}: ${code ?? message}.`);
    });
  }
  return async (report, decision) => {
    for (const { file, format } of wanted) await writeFile(file, format(report, decision));
  };
}

async function requireWritable(file: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  const existing = await stat(resolve(file)).catch(() => null);
  if (existing?.isDirectory()) throw new Error("it is a folder");
  await access(existing ? file : dirname(file), constants.W_OK);
}
