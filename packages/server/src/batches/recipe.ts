import type { Case } from "@crosscheck/core/case/case";
import type { RunChoices, RunSpec, Settings } from "@crosscheck/core/run/run-spec";
import type { ExpandedCase } from "@crosscheck/core/suites/expand-suite";
import type { Targets } from "@crosscheck/core/targets/named-targets";
import type { NewRun } from "../runs/queue-runs";

export interface SuiteVersion {
  id: string;
  version: number;
}

export interface CasesRecipe {
  kind: "cases";
  cases: ExpandedCase[] | SuiteVersion;
  producers: string[];
  /** By default, all of the suite's. */
  variants?: string[];
  /** The saved suite's, which `producers` may name. */
  targets?: Targets | null;
  repeats: number;
  choices: Omit<RunChoices, "producer">;
}

/** A stored draft: its run, its attempt and its number. */
export type DraftKey = [runId: string, attempt: number, draft: number];

export interface DraftsRecipe {
  kind: "drafts";
  sourceId: string;
  drafts: DraftKey[];
  /** Who made them. */
  producers: string[];
  variants?: string[];
  /** Where the new checks come from. Those in `checks` win. */
  suite: SuiteVersion | null;
  checks: NonNullable<Case["checks"]>;
  choices: Omit<RunChoices, "producer" | "settings">;
  /** What differs from each run's own settings. */
  settings: Partial<Settings>;
  /** Without a rubric in `choices`, applies the shipped one of the task's type instead of the run's own. */
  shippedRubric: boolean;
}

/** Runs that are made again as they were specified. */
export interface RerunRecipe {
  kind: "rerun";
  runIds: string[];
}

/** All that a batch's runs are made from. The same recipe always gives the same runs in the same order. */
export type Recipe = CasesRecipe | DraftsRecipe | RerunRecipe;

export type PlannedRun = Pick<NewRun, "spec" | "caseId" | "position" | "repeat">;

export interface RunSource {
  size: number;
  producers: string[];
  variants?: string[];
  /** One run for each use of models, to check those models and their prices by. */
  samples: RunSpec[];
  /** The next few runs from this index on, few enough for one short transaction. */
  from(index: number): Promise<PlannedRun[]>;
}

/** The most that one transaction stores. */
export const chunk = { runs: 200, characters: 4_000_000 } as const;
