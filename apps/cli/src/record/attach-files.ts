import { realpath } from "node:fs/promises";
import { isAbsolute, relative, resolve } from "node:path";
import { requestedPaths } from "@crosscheck/core/case/plan";
import type { WorkspaceView } from "@crosscheck/core/case/workspace";
import { workspacePath } from "@crosscheck/core/case/workspace-path";
import type { Score } from "@crosscheck/core/judge/score";
import { limits } from "@crosscheck/core/limits";
import type { RunEvent } from "@crosscheck/core/run/run-event";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { foldEvents, planOf } from "@crosscheck/core/run/run-state";
import type { DraftFile } from "@crosscheck/core/targets/draft";

interface History {
  spec: RunSpec;
  events: RunEvent[];
}

/**
 * Puts into a verified output's history the text files that were looked for on this disk: those that the
 * task asks for, and those that the model says it wrote. A model can name any path, so one that only it
 * named must lie in `folder` and not be hidden.
 */
export async function attachFiles(
  { spec, events }: History,
  disk: WorkspaceView,
  folder: string,
): Promise<History> {
  if (!spec.given || spec.given.files) return { spec, events };
  const asked = requestedPaths(planOf(spec, foldEvents(events)));
  const claimed = events
    .flatMap((event) => (event.type === "verified" ? event.claims : []))
    .flatMap(({ kind, claimed, holds }) =>
      kind === "file" && holds && typeof claimed === "string" ? [claimed] : [],
    );

  /** By the path that findings use. */
  const attached = new Map<string, DraftFile>();
  for (const named of [...asked, ...claimed].slice(0, limits.files)) {
    const file = await disk.read(named).catch(() => null);
    const path = workspacePath(named);
    if (!file || file.text === null || file.origin === "earlier" || attached.has(file.path)) continue;
    if ([...attached.values()].some((other) => other.path === path)) continue;
    if (asked.includes(named) || (await liesOpenlyIn(folder, disk.locate(named))))
      attached.set(file.path, { path, content: file.text, writtenBy: "outside" });
  }
  const files = [...attached.values()];
  const given = {
    ...spec.given,
    files: Object.fromEntries(files.map(({ path, content }) => [path, content])),
  };
  const renamed = <Placed extends { file: string | null }>(placed: Placed): Placed => ({
    ...placed,
    file: placed.file && (attached.get(placed.file)?.path ?? placed.file),
  });
  const inScore = (score: Score): Score => ({
    ...score,
    criteria: score.criteria.map(renamed),
    required: score.required.map(renamed),
    demands: score.demands?.map(renamed),
    votes: score.votes?.map(inScore),
  });
  return {
    spec: { ...spec, given },
    events: events.map((event) => {
      if (event.type === "drafted") return { ...event, draft: { ...event.draft, files } };
      if ("score" in event && event.score) return { ...event, score: inScore(event.score) };
      if (event.type === "answered")
        return {
          ...event,
          findings: event.findings.map((entry) => ({ ...entry, finding: renamed(entry.finding) })),
        };
      if (event.type !== "verified") return event;
      return { ...event, findings: event.findings.map(renamed), unsourced: event.unsourced?.map(renamed) };
    }),
  };
}

async function liesOpenlyIn(folder: string, path: string): Promise<boolean> {
  const within = relative(await realpath(folder), await realpath(resolve(folder, path)).catch(() => "/"));
  return !isAbsolute(within) && !within.split(/[/\\]/).some((part) => part.startsWith("."));
}
