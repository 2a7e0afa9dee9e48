import type { TaskType } from "../case/plan";
import type { Loop } from "../text/find-loop";
import type { Range } from "../text/range";
import type { TaskText } from "../wording/task-text";
import type { Proposable } from "./proposable";
import type { Streaming } from "./streaming";
import type { Work } from "./verifier";

/** All that other code may know of a verifier, in place of its id and options. Most verifiers need none of it. */
export interface Traits<Options> {
  /** Runs on every draft with its default options, whatever the task says. */
  standing?: boolean;
  /** Stands only for a piece of work. A turn of a conversation may rightly decline, or quote unfinished code. */
  notInConversation?: boolean;
  /** Also runs when the deliverable is missing. Other verifiers are then inconclusive. */
  withoutDeliverable?: boolean;
  /** Reads text as a program would. Others get plain hyphens and spaces, in the evidence and in their options. */
  exact?: boolean;
  /** Measures an answer in JSON as it was meant. What others ask may be meant for one of its fields. */
  readsJson?: boolean;
  /** Takes milliseconds on a small draft and has no effects, so it may run twice, and in the main thread. */
  quick?: boolean;
  /** With these options it may take seconds after all. */
  slow?(options: Options): boolean;
  /** Begins to load what the check will need, for a caller that has other work to do first. */
  prepare?(options: Options): void;
  /** Its options hold code. No variable is filled into them, and no server is sent them. */
  runsCode?: boolean;
  /** Runs a `transform`. A registry in which no verifier can refuses them. */
  transform?(code: string, output: unknown, work: Work): Promise<unknown>;
  /** The texts that the engine is to embed after the deliverable. The vectors are the evidence's `embedded`. */
  embeds?(options: Options): { model: string; texts: string[] };
  /** What the check asks for under `not`, where "anything but" reads badly. */
  describeNot?(options: Options): string;
  /** The plan editor does not offer it. */
  unlisted?: boolean;
  /** Its findings are about what the model said of its work. No judge is shown them, and `--command` runs first. */
  aboutClaims?: boolean;
  /** Runs as a test on every case that has an `expected` answer. */
  usesExpected?: boolean;
  /** Asks for a number of things, of which a tool may rightly have found fewer. */
  countsItems?: boolean;
  /** Names its failures in filters and lists, where the title would mislead. */
  failure?: string;
  /** The file that the check asks for. The first in a plan is measured in place of the reply. */
  path?(options: Options): string;
  /** Where it measures size itself: the fewest bytes that a file needs besides. Null leaves the usual minimum. */
  leastBytes?(options: Options): number | null;
  /** Fails a draft that was stopped as it streamed. Under a plan with no such check none is. */
  failsCutDraft?: boolean;
  /** Whether a reply is far past the check's limit, so that no ending could mend it. Takes linear time. */
  overruns?(streaming: Streaming, options: Options): boolean;
  /** Whether the check asks for so much that the loop is not yet far past it. */
  hasRoomFor?(loop: Loop, options: Options): boolean;
  /** The type that the check gives its task. */
  taskType?(options: Options): TaskType | null;
  /** The words of a task that the check accounts for, where they are not those of `describe`. */
  covers?(options: Options): string;
  /** Demands of its kind that these checks of its own leave open, besides those that are `open` already. */
  unread?(task: TaskText, checks: Options[], open: Range[]): Range[];
  /** What a planner model may ask of it. */
  proposals?: Proposable[];
}
