"use client";

import { againName } from "@crosscheck/core/batches/again-name";
import type { VerifierEntry } from "@crosscheck/core/preview/preview-plan";
import type { Batch } from "@crosscheck/server/batches/get-batch";
import type { ModelChoice } from "@crosscheck/server/models/list-models";
import type { SuiteSummary } from "@crosscheck/server/suites/find-suite";
import type { ReactNode } from "react";
import { JudgeFields } from "@/features/judges/judge-fields";
import { useJudging } from "@/features/judges/use-judging";
import { ChecksEditor } from "@/features/suites/checks-editor";
import { SelectField } from "@/ui/field";
import { Link } from "@/ui/link";
import { Segments } from "@/ui/segments";
import { BatchForm, type BatchRequest, limitsOf, useBatchForm } from "./batch-form";

interface CheckAgainFormProps {
  source: Batch;
  /** The source's own suite first, when it has one. */
  suites: SuiteSummary[];
  models: ModelChoice[];
  verifiers: VerifierEntry[];
}

export function CheckAgainForm({ source, suites, models, verifiers }: CheckAgainFormProps): ReactNode {
  const form = useBatchForm(
    `batch-again-${source.id}`,
    { suite: source.suite?.id ?? "" },
    (): BatchRequest => ({
      source: source.id,
      ...(judged ? { ...judging.request, ...limitsOf(values) } : { suite: suite || undefined, checks }),
    }),
  );
  const { values } = form;
  const { judged, suite, checks } = values;
  const makers = models.filter(({ id }) => source.producers.some(({ producer }) => producer === id));
  const judging = useJudging(models, makers, form.bind("judging"));
  const ways = [
    { label: "Verify under new checks", current: !judged, onSelect: () => form.change({ judged: false }) },
    { label: "Judge by another judge", current: judged, onSelect: () => form.change({ judged: true }) },
  ];
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
      <BatchForm
        form={form}
        disabled={judged && !judging.request.judge}
        verifying
        spends={judged}
        defaultName={againName(source.name, judged)}
        action={judged ? "Judge again" : "Verify again"}
        summary={judged ? "Only the judge is called" : "No model is called, so it costs nothing"}
      >
        <p className="text-sm text-muted">
          The delivered drafts of{" "}
          <Link href={`/batches/${source.id}`} className="link">
            {source.name}
          </Link>{" "}
          go into a new batch as they are. The earlier batch keeps its results.
        </p>
        <Segments label="How to check" segments={ways} />
        {judged ? (
          <JudgeFields
            judging={judging}
            none={{ label: "Choose a model" }}
            defaultRubric="The one that each run had"
          />
        ) : (
          <SelectField
            label="Checks"
            hint={
              suite ? (
                <>
                  Cases are matched by their ids.{" "}
                  <Link href={`/suites/${suite}`} className="link">
                    Edit the suite's checks
                  </Link>{" "}
                  first to try new ones.
                </>
              ) : (
                "Add checks for every draft to try new ones."
              )
            }
            {...form.field("suite")}
          >
            <option value="">Those that each run had</option>
            {suites.map(({ id, name, version }) => (
              <option key={id} value={id}>{`Those of ${name}, version ${version}`}</option>
            ))}
          </SelectField>
        )}
      </BatchForm>
      {!judged && (
        <ChecksEditor
          title="Checks for every draft"
          none="None. One that you add replaces each draft's checks by the same verifier."
          checks={checks}
          verifiers={verifiers}
          templated={false}
          producing={false}
          onChange={form.bind("checks").onChange}
        />
      )}
    </div>
  );
}
