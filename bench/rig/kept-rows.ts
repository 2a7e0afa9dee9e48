import { createHash } from "node:crypto";
import { appendFile, mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";

export type Keep<Row> = (what: unknown, measure: () => Promise<Row>) => Promise<Row>;

/** Writes each result as it comes, under a hash of all that it depends on, so that a stopped run resumes. */
export async function keptRows<Row extends object>(file: string): Promise<Keep<Row>> {
  await mkdir(dirname(file), { recursive: true });
  const lines = (await readFile(file, "utf8").catch(() => "")).split("\n");
  const rows = new Map<string, Row>(
    lines.filter((line) => line.endsWith("}]")).map((line) => JSON.parse(line)),
  );
  return async (what, measure) => {
    const key = createHash("sha256").update(JSON.stringify(what)).digest("hex");
    const known = rows.get(key);
    if (known) return known;
    const row = await measure();
    await appendFile(file, `\n${JSON.stringify([key, row])}`);
    return row;
  };
}
