import { byteLength } from "../text/format";
import type { Workspace } from "./workspace";
import { workspacePath } from "./workspace-path";

/** A workspace that touches no disk, holding `files` to begin with. */
export function memoryWorkspace(files: Record<string, string> = {}): Workspace {
  const contents = new Map(Object.entries(files).map(([path, text]) => [workspacePath(path), text]));
  return {
    locate: workspacePath,
    list: async () => [...contents.keys()],
    async read(path) {
      const place = workspacePath(path);
      const text = contents.get(place);
      return text === undefined ? null : { path: place, size: byteLength(text), text, origin: "outside" };
    },
    async write(path, content) {
      contents.set(workspacePath(path), content);
    },
  };
}
