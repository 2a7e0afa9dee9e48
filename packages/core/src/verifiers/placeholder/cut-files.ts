import { requestedPaths } from "../../case/plan";
import { findCutMark } from "../../text/cut-mark";
import { excerpt } from "../../text/format";
import { readFileClaims } from "../claims/read-file-claims";
import type { Evidence, Observation } from "../verifier";

const mostFiles = 50;

/** The files besides the deliverable, asked for or claimed, that end in a notice of being cut short. */
export async function cutFiles(evidence: Evidence, allow: string[]): Promise<Observation[]> {
  const { workspace, checks, reply, deliverablePath } = evidence;
  if (!workspace) return [];
  const paths = [
    ...requestedPaths({ checks }),
    ...readFileClaims(reply, mostFiles).flatMap(({ path }) => path ?? []),
  ];
  const seen = new Set([deliverablePath]);
  const found: Observation[] = [];
  for (const path of paths) {
    const file = await workspace.read(path);
    if (!file?.text || file.origin === "earlier" || seen.has(file.path)) continue;
    seen.add(file.path);
    const text = file.text.trimEnd();
    const start = text.lastIndexOf("\n") + 1;
    const mark = findCutMark(text.slice(start), true);
    if (!mark) continue;
    const words = text.slice(start + mark[0]);
    if (allow.some((allowed) => words.toLowerCase().includes(allowed.toLowerCase()))) continue;
    found.push({
      status: "failed",
      observed: 1,
      measured: "1 placeholder",
      message: `${file.path} is cut short: it ends in "${excerpt(words, 70)}"`,
      repair: `${file.path} ends in "${excerpt(words, 70)}". Write the whole file.`,
      file: file.path,
      range: [start + mark[0], text.length],
    });
  }
  return found;
}
