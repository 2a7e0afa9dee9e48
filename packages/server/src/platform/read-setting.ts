import type { Statements } from "@crosscheck/db/statements";

/** Undefined until it is set. */
export async function readSetting(db: Statements, key: string): Promise<string | undefined> {
  const [row] = await db.$queryRaw<{ value: string }[]>`SELECT value FROM setting WHERE key = ${key}`;
  return row?.value;
}
