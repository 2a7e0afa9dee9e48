import { sameness } from "@crosscheck/core/judge/independence";
import { mostJudges } from "@crosscheck/core/judge/panel";
import type { ModelInfo } from "@crosscheck/core/models/model";
import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/ui/button";
import { Field, SelectField } from "@/ui/field";
import { Fold } from "@/ui/fold";
import { JudgeWarnings } from "./judge-warnings";
import { ModelOptions } from "./model-options";
import type { JudgingState } from "./use-judging";

function PlannerField({ judging }: { judging: JudgingState }): ReactNode {
  return (
    <SelectField
      label="Planner"
      hint="Proposes checks for demands that the rules cannot read. It never sees the answer."
      value={judging.planner}
      onChange={({ target }) => judging.setPlanner(target.value)}
    >
      <option value="">{judging.judges.length > 0 ? "The judge" : "No planner"}</option>
      <ModelOptions models={judging.models} />
    </SelectField>
  );
}

interface JudgeFieldsProps {
  judging: JudgingState;
  /** Leaves out the panel and the rubric. */
  single?: boolean;
  /** Offers a planner too, for runs that are yet to be planned. */
  withPlanner?: boolean;
  label?: string;
  /** What picking no judge is called, and what it means. */
  none?: { label: string; hint?: string };
  /** What picking no rubric means. */
  defaultRubric?: string;
  /** A field to stand before the judge's. */
  children?: ReactNode;
}

const notJudged = {
  label: "No judge",
  hint: "Only the checks will run, and the verdict will say “not judged”.",
};

export function JudgeFields(props: JudgeFieldsProps): ReactNode {
  const { judging, single, label = "Judge", none = notJudged, defaultRubric = "By the task's type" } = props;
  const { judges, setJudges } = judging;
  const [adding, setAdding] = useState(false);
  const ids = judges.map(({ id }) => id);
  const members = adding && ids.length > 0 ? [...ids.slice(1), ""] : ids.slice(1);
  const pick = (place: number, id: string): void => {
    setJudges(place === 0 && id === "" ? [] : ids.toSpliced(place, 1, id).filter(Boolean));
    setAdding(false);
  };
  const select = (place: number, control: object, empty: string): ReactNode => (
    <select {...control} value={ids[place] ?? ""} onChange={({ target }) => pick(place, target.value)}>
      <option value="">{empty}</option>
      <ModelOptions models={judging.models} remark={(model) => remarkOn(model, place, judging)} />
    </select>
  );
  const hint =
    members.length > 0
      ? "When the judges disagree, the run goes to review."
      : "Scores the work. It never overrules a check.";
  const scores = !single && ids.length > 0;
  const set = [
    scores && judging.rubric,
    scores && ids.length > 1,
    props.withPlanner && judging.planner,
  ].filter(Boolean).length;
  return (
    <div className="space-y-3">
      <div className="grid gap-3 sm:grid-cols-2">
        {props.children}
        <Field
          label={label}
          hint={ids.length > 0 ? hint : none.hint}
          className={single ? "sm:col-span-2" : undefined}
        >
          {(control) => select(0, control, none.label)}
        </Field>
      </div>
      {(scores || props.withPlanner) && (
        <Fold
          title={scores ? (props.withPlanner ? "Rubric, panel and planner" : "Rubric and panel") : "Planner"}
          note={set > 0 && `${set} set`}
        >
          <div className="grid gap-3 sm:grid-cols-2">
            {scores && <RubricField judging={judging} byDefault={defaultRubric} />}
            {props.withPlanner && <PlannerField judging={judging} />}
            {members.map((_, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a member keeps its place, and so its focus, when its judge changes
              <Field key={index} label={`Panel member ${index + 2}`}>
                {(control) => (
                  <div className="flex items-center gap-1">
                    {select(index + 1, control, "Pick a model")}
                    <Button
                      variant="quiet"
                      label={`Remove panel member ${index + 2}`}
                      onClick={() => pick(index + 1, "")}
                    >
                      <X />
                    </Button>
                  </div>
                )}
              </Field>
            ))}
          </div>
          {scores &&
            ids.length < mostJudges &&
            judging.models.length > ids.length + judging.producers.length && (
              <Button variant="quiet" className="-ml-3" disabled={adding} onClick={() => setAdding(true)}>
                <Plus /> Add to the panel
              </Button>
            )}
        </Fold>
      )}
      <JudgeWarnings judging={judging} />
    </div>
  );
}

function remarkOn(
  model: ModelInfo,
  place: number,
  { producers, judges, auditOf }: JudgingState,
): { text: string; disabled?: boolean } | null {
  if (producers.some((producer) => sameness(producer, model)))
    return { text: "the producer's weights", disabled: true };
  if (judges.some((judge, index) => index !== place && sameness(judge, model)))
    return { text: "on the panel", disabled: true };
  const audit = auditOf(model.id);
  return audit ? { text: `${audit.result} its audit` } : null;
}

export function RubricField({ judging, byDefault }: { judging: JudgingState; byDefault: string }): ReactNode {
  return (
    <SelectField
      label="Rubric"
      value={judging.rubric}
      onChange={({ target }) => judging.setRubric(target.value)}
    >
      <option value="">{byDefault}</option>
      {judging.rubrics.map(({ id, version, shipped }) => (
        <option key={id} value={id}>
          {id} ({shipped ? "shipped" : `version ${version}`})
        </option>
      ))}
    </SelectField>
  );
}
