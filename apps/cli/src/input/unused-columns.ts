import { readFile } from "node:fs/promises";
import { plainName, variablesIn } from "@crosscheck/core/case/template";
import { mayRead, unusedNotes } from "@crosscheck/core/input/column-notes";
import type { Rubric } from "@crosscheck/core/judge/rubric";

interface UnusedColumns {
  onUnused(place: string, columns: string[]): void;
  /** Names those that the rubric and the files of `--verifier` do not use either. */
  tell(rubric: Rubric | null, verifierFiles?: string[]): Promise<void>;
}

/** A table is read before the rubric is known, which may come from the team's server. */
export function unusedColumns(): UnusedColumns {
  const tables = new Map<string, string[]>();
  return {
    onUnused: (place, columns) => void tables.set(place, columns),
    async tell(rubric, verifierFiles = []) {
      const used = variablesIn(JSON.stringify(rubric));
      const codes = await Promise.all(verifierFiles.map((file) => readFile(file, "utf8")));
      const isUnused = (column: string): boolean =>
        !used.includes(plainName(column)) && !codes.some((code) => mayRead(code, column));
      for (const [place, columns] of tables)
        for (const note of unusedNotes(columns.filter(isUnused))) console.error(`warning: ${place}: ${note}`);
    },
  };
}
