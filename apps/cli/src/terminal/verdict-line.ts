import { resultOf } from "@crosscheck/core/run/result";
import type { Run } from "@crosscheck/core/run/run";
import { colours, statusLabel } from "./colours";
import { printable } from "./printable";

/** The verdict, its reason, and what it does not rest on. */
export function verdictLine({ verdict, cause, reason, caveat }: Run, name: string | null = null): string {
  const result = resultOf({ verdict, cause });
  // These reasons already say what the caveat does.
  const aside = caveat && result !== "passed" && result !== "unchecked" ? colours.dim(` (${caveat})`) : "";
  const label = colours.bold(statusLabel(result ?? "cancelled"));
  return `${label}  ${name === null ? "" : `${colours.bold(printable(name))}  `}${printable(reason ?? "")}${aside}`;
}
