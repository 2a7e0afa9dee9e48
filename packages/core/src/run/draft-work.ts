import { memoryWorkspace } from "../case/memory-workspace";
import type { WorkspaceView } from "../case/workspace";
import type { Work } from "../verifiers/verifier";
import type { StepContext } from "./run-environment";
import type { Draft } from "./run-event";

/** The latest draft as verifiers and the judge get it, with its files read back from where they are. */
export function draftWork(
  context: Pick<StepContext, "spec" | "workspace" | "outsideFiles">,
  draft: Draft,
): Work {
  const { task, system, context: documents, given } = context.spec;
  const { reply, thinking, stop, usage } = draft;
  const outside = given?.files ? memoryWorkspace(given.files) : (context.outsideFiles ?? null);
  const own = given ? given.stored && memoryWorkspace(given.files ?? {}) : context.workspace;
  const workspace = own ? withOrigins(own, draft) : outside;
  return { task, system, context: documents, reply, thinking, stop, usage, workspace };
}

/** A file that the run did not write was there before it, whatever its name and date. */
function withOrigins(workspace: WorkspaceView, { files }: Draft): WorkspaceView {
  return {
    locate: (path) => workspace.locate(path),
    list: async () => files.map(({ path }) => path),
    async read(path) {
      const file = await workspace.read(path);
      const place = workspace.locate(path);
      return file && { ...file, origin: files.find((own) => own.path === place)?.writtenBy ?? "earlier" };
    },
  };
}
