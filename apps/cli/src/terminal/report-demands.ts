import type { PlannedDemand } from "@crosscheck/core/case/plan";
import { excerpt } from "@crosscheck/core/text/format";
import { colours, paintAs } from "./colours";
import { printable } from "./printable";

const labels = { code: "checked by code", judge: "left to the judge", waived: "waived" } as const;

/** A line for each demand, with what checks it. */
export function reportDemands(demands: PlannedDemand[]): string[] {
  return demands.map(({ text, system, checkedBy }) => {
    const label = (checkedBy ? labels[checkedBy] : "unchecked").padEnd(18);
    const where = system ? colours.dim(" (system prompt)") : "";
    return `  ${checkedBy ? colours.dim(label) : paintAs("unchecked", label)} "${printable(excerpt(text, 100))}"${where}`;
  });
}
