/**
 * Who made a file: the producer through its tool, the pipeline on behalf of a producer without tools,
 * someone `outside` whose work is being verified, or nobody in this run because it was there `earlier`.
 */
export type FileOrigin = "model" | "pipeline" | "outside" | "earlier";

export interface WorkspaceFile {
  /** Where the file is, as shown to the user. */
  path: string;
  /** In bytes. */
  size: number;
  /** Null when the file is not text or is past the size limit. */
  text: string | null;
  /** The first bytes of a file that is not text, for telling its format. */
  head?: Uint8Array;
  /** Its bytes are not UTF-8 text. They may be text in another encoding. */
  undecoded?: boolean;
  origin: FileOrigin;
  /** How long ago it was last changed, where that is what makes it `earlier`. */
  ageMs?: number;
}

/** The files that verifiers look at. Paths are taken as a task or a model wrote them. */
export interface WorkspaceView {
  /** Where a path leads. Two paths name the same file when this is equal. */
  locate(path: string): string;
  read(path: string): Promise<WorkspaceFile | null>;
  /** Files that count as this work's, for naming one written to the wrong place. May be partial. */
  list(): Promise<string[]>;
  /** Whether git has a commit whose hash begins so. Undefined where it cannot tell. */
  hasCommit?(hash: string): boolean | undefined;
}

/** A run's private folder. No path reaches outside it. */
export interface Workspace extends WorkspaceView {
  /** Rejects with an error fit to show the model when the path cannot be written. */
  write(path: string, content: string): Promise<void>;
}
