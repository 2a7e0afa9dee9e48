import { plural } from "../text/format";
import type { WorkspaceFile } from "./workspace";

const secondsIn = { year: 365 * 86_400, day: 86_400, hour: 3600, minute: 60 };

/** Why a file from earlier is no evidence: "older than the run (last changed 6 years ago)". */
export function describeEarlier({ ageMs }: WorkspaceFile): string {
  if (ageMs === undefined) return "older than the run";
  const seconds = Math.max(ageMs, 0) / 1000;
  const [unit, length] = Object.entries(secondsIn).find(([, each]) => seconds >= each * 2) ?? ["second", 1];
  return `older than the run (last changed ${plural(Math.floor(seconds / length), unit)} ago)`;
}
