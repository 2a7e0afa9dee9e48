import { z } from "zod";
import { memoryWorkspace } from "../case/memory-workspace";
import type { Workspace, WorkspaceView } from "../case/workspace";
import { limits } from "../limits";
import type { ToolCall, ToolDefinition } from "../models/model";
import { byteLength, formatNumber } from "../text/format";
import type { Draft, DraftFile } from "./draft";

export const writeFileTool: ToolDefinition = {
  name: "write_file",
  description: "Saves a text file, replacing any file at that path. Folders are created as needed.",
  parameters: {
    type: "object",
    properties: {
      path: { type: "string", description: "Where to save the file" },
      content: { type: "string", description: "The whole content of the file" },
    },
    required: ["path", "content"],
  },
};

const argumentsSchema = z.object({ path: z.string(), content: z.string() });

/** The files of the draft being written, starting from those of the draft before. */
export class DraftFiles {
  readonly #workspace: Workspace;
  readonly #files: Map<string, DraftFile>;

  constructor(workspace: Workspace, earlier: DraftFile[]) {
    this.#workspace = workspace;
    this.#files = new Map(earlier.map((file) => [file.path, file]));
  }

  list(): DraftFile[] {
    return [...this.#files.values()];
  }

  /** Carries out a tool call and gives the answer for the model. A bad call is the model's to mend. */
  async answer(call: ToolCall): Promise<{ text: string; isError: boolean }> {
    const refuse = (why: string) => ({ text: `Error: ${why}`, isError: true });
    if (call.name !== writeFileTool.name)
      return refuse("there is no such tool. The only tool is write_file.");
    const parsed = argumentsSchema.safeParse(call.arguments);
    if (!parsed.success) return refuse('write_file needs "path" and "content", both strings.');
    const { path, content } = parsed.data;
    const problem = await this.save(path, content, "model");
    if (problem) return refuse(`nothing was saved: ${problem}`);
    return { text: `Saved ${byteLength(content)} bytes to ${path}`, isError: false };
  }

  /** Returns why the file could not be written, or null when it was. */
  async save(path: string, content: string, writtenBy: DraftFile["writtenBy"]): Promise<string | null> {
    if (path.length > limits.path) return `the path is longer than ${formatNumber(limits.path)} characters`;
    if (content.length > limits.file)
      return `the content is longer than ${formatNumber(limits.file)} characters`;
    const place = this.#workspace.locate(path);
    if (place === "" || /[/\\]$/.test(path)) return "the path names no file";
    if (!this.#files.has(place) && this.#files.size >= limits.files)
      return `a run may write at most ${limits.files} files`;
    try {
      await this.#workspace.write(path, content);
    } catch (error) {
      return error instanceof Error ? error.message : String(error);
    }
    this.#files.set(place, { path: place, content, writtenBy });
    return null;
  }
}

/** A draft's files as they are in `workspace`. One that the run did not write was there before it, whatever its date. */
export function filesOf(
  { files }: Draft,
  workspace: WorkspaceView = memoryWorkspace(
    Object.fromEntries(files.map(({ path, content }) => [path, content])),
  ),
): WorkspaceView {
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
