import type { Statements } from "@crosscheck/db/statements";

/** Undefined until it is set. */
export async function readSetting(db: Statements, key: string): Promise<string | undefined> {
  const [row] = await db.$queryRawUnsafe<{ value: string }[]>(
    "SELECT value FROM setting WHERE key = $1",
    key,
  );
  return row?.value;
}
