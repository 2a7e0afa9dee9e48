import type { ModelChoice, ModelList } from "@crosscheck/server/models/list-models";
import { type ReactNode, useEffect, useState } from "react";
import { JudgeFields } from "@/features/judges/judge-fields";
import { ModelOptions } from "@/features/judges/model-options";
import { type JudgingState, useJudging } from "@/features/judges/use-judging";
import { modelFacts } from "@/features/settings/model-facts";
import { SelectField } from "@/ui/field";
import { Link } from "@/ui/link";
import { Notice } from "@/ui/notice";
import type { EarlierRun } from "./earlier-run";
import type { RunFormState } from "./use-run-form";

export interface Choice {
  /** Undefined when only verifying. */
  producer: ModelChoice | undefined;
  setProducer(id: string): void;
  judging: JudgingState;
}

const lastProducer = "crosscheck-producer";

/** Starts with the last producer used, else the largest local one that has tools, and a judge independent of it. */
export function useModelChoice(
  { models, services }: ModelList,
  verifying: boolean,
  earlier: EarlierRun | null,
  form: RunFormState,
): Choice {
  const [picked, setPicked] = useState(earlier?.producer ?? null);
  useEffect(() => setPicked((first) => first ?? localStorage.getItem(lastProducer)), []);

  const merit = ({ local, tools }: ModelChoice): number => 2 * Number(local !== false) + Number(tools);
  const ranked = models.toSorted((a, b) => merit(b) - merit(a) || (b.parameters ?? 0) - (a.parameters ?? 0));
  const producer = verifying
    ? undefined
    : ([...models, ...services].find(({ id }) => id === picked) ?? ranked[0] ?? services[0]);
  return {
    producer,
    judging: useJudging(models, producer ? [producer] : [], form.bind("judging")),
    setProducer(id) {
      localStorage.setItem(lastProducer, id);
      setPicked(id);
    },
  };
}

interface ModelPickersProps {
  modelList: ModelList;
  verifying: boolean;
  choice: Choice;
}

export function ModelPickers({
  modelList: { models, services, problem },
  verifying,
  choice,
}: ModelPickersProps): ReactNode {
  if (models.length + services.length === 0) {
    return verifying ? null : (
      <Notice tone="warning">
        {problem ?? "No model is installed."}{" "}
        <Link href="/settings" className="underline">
          Set up a model
        </Link>
        , or{" "}
        <Link href="/new?mode=verify" className="underline">
          verify an output
        </Link>
        , which needs none.
      </Notice>
    );
  }
  const { producer } = choice;
  return (
    <JudgeFields judging={choice.judging} withPlanner>
      {producer && (
        <SelectField
          label="Producer"
          hint={`${modelFacts(producer)}${producer.tools || producer.takes ? "" : ": the pipeline saves its reply when a file is asked for"}`}
          value={producer.id}
          onChange={(event) => choice.setProducer(event.target.value)}
        >
          <ModelOptions models={[...models, ...services]} />
        </SelectField>
      )}
    </JudgeFields>
  );
}
