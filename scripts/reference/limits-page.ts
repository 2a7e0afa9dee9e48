import { readFileSync } from "node:fs";
import { limits } from "@crosscheck/core/limits";
import { formatNumber } from "@crosscheck/core/text/format";
import { page, table } from "./markdown";

/** Each limit is named by its comment, which the product need not carry as a string. */
export function limitsPage(): string {
  const source = readFileSync(new URL("../../packages/core/src/limits.ts", import.meta.url), "utf8");
  const rows = Object.entries(limits).map(([name, limit]) => {
    const comment = new RegExp(String.raw`/\*\* (.+?)\.? \*/\s+${name}:`).exec(source)?.[1];
    if (!comment) throw new Error(`Give the limit "${name}" a one-line comment in limits.ts.`);
    return [comment, formatNumber(limit)];
  });
  return page("Limits", ["Input past a limit is refused before any work.", table(["What", "At most"], rows)]);
}
