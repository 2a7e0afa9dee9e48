import type { WorkspaceView } from "../../case/workspace";
import type { DiskEvidence } from "../agent-claims/agent-claim";

/** What a workspace shows of some paths. An agent may write a path from another folder than the workspace's. */
export async function workspaceEvidence(workspace: WorkspaceView, paths: string[]): Promise<DiskEvidence> {
  const states = new Map<string, ReturnType<DiskEvidence["file"]>>();
  const listed = paths.length > 0 ? await workspace.list() : [];
  for (const path of paths) {
    const place = `/${workspace.locate(path)}`;
    const isMeant = (other: string): boolean =>
      `/${other}`.endsWith(place) || place.endsWith(`/${other}`) || `/${other}`.includes(`${place}/`);
    const file = await workspace.read(path);
    if (file) states.set(path, file.origin === "earlier" ? "unchanged" : "changed");
    else states.set(path, listed.some(isMeant) ? "present" : "missing");
  }
  return { file: (path) => states.get(path), hasCommit: workspace.hasCommit };
}
