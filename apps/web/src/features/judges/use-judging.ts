import { sameness, suggestJudge } from "@crosscheck/core/judge/independence";
import type { ModelInfo } from "@crosscheck/core/models/model";
import type { AuditHead } from "@crosscheck/server/judges/get-audit";
import type { JudgingChoices } from "@crosscheck/server/judges/judging-choices";
import { api, send } from "@/host/api";
import { useAnswer } from "@/host/use-answer";

export interface JudgingState {
  models: ModelInfo[];
  producers: ModelInfo[];
  /** One judge, a panel, or none. */
  judges: ModelInfo[];
  /** Empty where the judge plans too. */
  planner: string;
  /** Empty for the default. */
  rubric: string;
  rubrics: JudgingChoices["rubrics"];
  /** Why the rubrics and audits are not known. */
  problem: string | null;
  auditOf(id: string): AuditHead | undefined;
  setJudges(ids: string[]): void;
  setPlanner(id: string): void;
  setRubric(name: string): void;
  /** The fields of a run's or a batch's request. */
  request: { judge: string | null; panel: string[]; rubric: string | null; planner?: string };
}

/** What a person has chosen. Absent where they have not. */
export interface JudgingPicks {
  judges?: string[];
  planner?: string;
  rubric?: string;
}

const loadChoices = (): Promise<JudgingChoices> => send(api.internal.judging.$get());

/** Who judges and by what. Until someone picks, it is the best judge that is independent of every producer. */
export function useJudging(
  models: ModelInfo[],
  producers: ModelInfo[],
  /** From `form.bind`. */
  { value: picks, onChange }: { value: JudgingPicks; onChange(picks: JudgingPicks): void },
): JudgingState {
  const { judges: picked, planner: pickedPlanner, rubric = "" } = picks;
  const { answer, error: problem } = useAnswer("choices", loadChoices);
  const choices = answer ?? { audits: [], rubrics: [] };

  const auditOf = (id: string): AuditHead | undefined => choices.audits.find(({ judge }) => judge === id);
  const allowed = (picked ?? [])
    .flatMap((id) => models.find((model) => model.id === id) ?? [])
    .filter((judge) => producers.every((producer) => !sameness(producer, judge)));
  // Nobody who works with local models should be billed by a default, or have their work sent away by one.
  const offered = producers.every(({ local }) => local !== false)
    ? models.filter(({ local }) => local !== false)
    : models;
  const suggested =
    producers.length > 0 && suggestJudge(producers, offered, (id) => auditOf(id)?.result ?? undefined);
  const judges = allowed.length > 0 || picked?.length === 0 || !suggested ? allowed : [suggested];
  const [judge = null, ...panel] = judges.map(({ id }) => id);
  const planner = models.find(({ id }) => id === pickedPlanner)?.id;
  const request = { judge, panel, rubric: (judge && rubric) || null, planner };
  return {
    models,
    producers,
    judges,
    planner: planner ?? "",
    rubric,
    rubrics: choices.rubrics,
    problem,
    auditOf,
    setJudges: (ids) => onChange({ ...picks, judges: ids }),
    setPlanner: (id) => onChange({ ...picks, planner: id }),
    setRubric: (name) => onChange({ ...picks, rubric: name }),
    request,
  };
}
