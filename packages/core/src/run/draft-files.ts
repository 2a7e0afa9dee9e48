import { z } from "zod";
import type { Workspace } from "../case/workspace";
import { limits } from "../limits";
import type { ToolCall, ToolDefinition } from "../models/model";
import { byteLength, formatNumber } from "../text/format";
import type { DraftFile } from "./run-event";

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
  async answer(call: ToolCall): Promise<string> {
    if (call.name !== writeFileTool.name) return "Error: there is no such tool. The only tool is write_file.";
    const parsed = argumentsSchema.safeParse(call.arguments);
    if (!parsed.success) return 'Error: write_file needs "path" and "content", both strings.';
    const { path, content } = parsed.data;
    const problem = await this.save(path, content, "model");
    return problem ? `Error: nothing was saved: ${problem}` : `Saved ${byteLength(content)} bytes to ${path}`;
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

/** Puts a draft's files back, for a resumed attempt or when an earlier draft turns out to be the best. */
export async function restoreFiles(workspace: Workspace, files: DraftFile[]): Promise<void> {
  for (const { path, content } of files) await workspace.write(path, content);
}
