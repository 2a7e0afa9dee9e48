import { excerpt } from "../text/format";

/** "evals/March run.csv" -> "March run". */
export function nameOfFile(file: string): string {
  const stem = (file.split(/[\\/]/).at(-1) ?? "").replace(/\.\w{1,6}$/, "");
  return excerpt(stem.replace(/[\p{Cc}\p{Cs}]/gu, " "), 50) || "Untitled";
}
