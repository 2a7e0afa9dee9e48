import { stat } from "node:fs/promises";

/** Longer than an agent works on one answer. */
const day = 86_400_000;

/** A day before the answer, which is as old as the file that holds it. A piped answer is new. */
export async function defaultSince(file: string): Promise<number> {
  const stats = file === "-" ? null : await stat(file).catch(() => null);
  return Math.min(stats?.isFile() ? stats.mtimeMs : Infinity, Date.now()) - day;
}
