import type { z } from "zod";
import type { ContextDocument } from "../case/case";
import type { Expected } from "../case/expected";
import type { Check } from "../case/plan";
import type { Transcript } from "../case/transcript";
import type { Variables } from "../case/variables";
import type { WorkspaceView } from "../case/workspace";
import type { Document } from "../text/document";
import type { Range } from "../text/range";
import type { TaskText } from "../wording/task-text";
import type { Output } from "./check-subject";
import type { ReportedClaim } from "./claims/claim";
import type { Finding, FindingStatus } from "./finding";
import type { Traits } from "./traits";

export type Embedded = { vectors: number[][] } | { error: string };

/** What the engine found out about a draft. Null is unknown, never zero. */
export interface Measures {
  /** Of the producer's calls for it. */
  durationMs: number | null;
  /** Of the same calls, as a decimal. */
  costUsd: string | null;
  /** By the index of the check that `embeds`. */
  embeddings: Record<number, Embedded>;
}

/** What is known about a draft from the outside. */
export interface Work extends Partial<Measures> {
  task: string;
  system?: string | null;
  context: ContextDocument[];
  /** The case's variables, by their names as it wrote them. */
  variables: Variables;
  /** The case's right answer. It must reach no producer. */
  expected?: Expected;
  /** The chat reply, without its thinking, end tokens and terminal codes. */
  reply: string;
  /** The reply as it came, where the plan reads it so. */
  raw?: string;
  /** What the case's transform made of that. */
  transformed?: Output;
  thinking: string;
  /** Why generation ended. Null for an output made elsewhere. */
  stop: "finished" | "length" | "tool-limit" | "runaway" | null;
  /** With `runaway`: why it was stopped as it streamed, as a clause. */
  stopReason?: string;
  /** Null when there are no files to look at, which is not the same as an empty workspace. */
  workspace: WorkspaceView | null;
  /** The messages, tool calls and results behind the draft. Null when they are not known. */
  transcript: Transcript | null;
  /** The provider's counts for this draft, and the model's own `estimate` of the output if it was asked. */
  usage: { inputTokens: number | null; outputTokens: number | null; estimate?: number };
}

/** What a verifier is given. */
export interface Evidence extends Omit<Work, "reply"> {
  reply: Document;
  /** What gets measured: the file that the task asks for, else the reply. Empty when that file is missing. */
  deliverable: Document;
  /** Where the deliverable is. Null when it is the reply. */
  deliverablePath: string | null;
  /** The task asks for a file, and there is no text of this work's at that path. */
  deliverableMissing: boolean;
  /** The deliverable as a transform returned it, which need not be text. */
  value?: unknown;
  embedded?: Embedded;
  checks: Check[];
  verifiers: Registry;
  /** The findings of the checks that ran before this one. */
  earlier: Finding[];
}

/** A finding as a verifier reports it. Ranges point into the deliverable unless `file` says otherwise. */
export interface Observation extends Partial<Omit<Finding, "verifier" | "check" | "aboutClaims">> {
  status: FindingStatus;
  message: string;
  /** Its score under `not`, where that is another. */
  scoreIfNot?: number;
}

export interface Outcome {
  findings: Observation[];
  claims?: ReportedClaim[];
}

/** A demand read from a task, with the place of the words that make it. */
export interface Demand<Options> {
  options: Options;
  range: Range;
  /** Where the task asks the same again. Of another file, that is another demand. */
  repeats?: Range[];
}

/** A deterministic check. It never calls a model. */
export interface Verifier<Options = unknown> extends Traits<Options> {
  id: string;
  title: string;
  /** One sentence for the plan editor. */
  summary: string;
  /** A flat object schema. Its titles and descriptions label the plan editor's fields. */
  options: z.ZodType<Options>;
  read?(task: TaskText): Demand<Options>[];
  /** What the check asks for, as a noun phrase: "5 items". One with a `path` is asked again once the plan is whole. */
  describe(options: Options, plan?: Pick<Evidence, "checks" | "verifiers">): string;
  /** Gives at least one finding. */
  verify(evidence: Evidence, options: Options): Outcome | Promise<Outcome>;
}

/** The verifiers that a program offers, in the order in which they run. Whatever needs one is handed it. */
export type Registry = readonly Verifier[];
