"use client";

import { ownChecks } from "@crosscheck/core/case/plan";
import type { PlanPreview } from "@crosscheck/core/preview/preview-edits";
import type { SuiteCase, SuiteSettings } from "@crosscheck/core/suites/suite";
import type { ReactNode } from "react";
import { DemandLegend } from "@/features/plan/marked-demands";
import { withoutBlankQuestions } from "@/features/plan/plan-edits";
import { PlanSummary } from "@/features/plan/plan-summary";
import { type Previewing, usePreview } from "@/features/plan/use-preview";
import { Card, CardNote } from "@/ui/card";
import { Notice } from "@/ui/notice";

/** Sends only what bears on the plan. */
export function useCasePreview(
  { template, system, checks, waive, readDemands, questions, useRubric, variants }: SuiteSettings,
  entry: SuiteCase | null,
): Previewing {
  // The output is not sent, so the server cannot tell that such a case runs under no variant.
  const first = typeof entry?.output === "string" && entry.task ? null : variants?.slice(0, 1);
  return usePreview(
    "suite-preview",
    entry && {
      settings: {
        variants: first,
        template,
        system,
        checks,
        waive,
        readDemands,
        questions: withoutBlankQuestions(questions),
        useRubric,
      },
      case: { ...entry, context: null, output: null, files: null },
    },
  );
}

interface CasePreviewProps {
  title?: string;
  settings: SuiteSettings;
  entry: SuiteCase | null;
}

/** The task that a model would get and what would be checked, as the server plans it. */
export function CasePreview({ title = "As it runs", settings, entry }: CasePreviewProps): ReactNode {
  const { preview, error } = useCasePreview(settings, entry);
  const problem =
    error ?? [...(preview?.checks ?? []), ...(preview?.waivers ?? [])].find((edit) => edit.problem)?.problem;
  return (
    <Card title={title}>
      {problem ? (
        <div className="p-3">
          <Notice tone="warning">{problem}</Notice>
        </div>
      ) : preview ? (
        <Planned preview={preview} />
      ) : (
        <CardNote>
          {entry ? "Planning…" : "Once there is a case, its filled-in task and its checks appear here."}
        </CardNote>
      )}
    </Card>
  );
}

function Planned({ preview }: { preview: PlanPreview }): ReactNode {
  const { checks, demands = [] } = preview.plan;
  const standing = checks.filter(({ origin }) => origin === "standing");
  return (
    <>
      <PlanSummary preview={preview} readers={null} />
      <p className="flex flex-wrap gap-x-4 gap-y-1 px-4 pb-3 empty:hidden">
        <DemandLegend demands={demands} />
      </p>
      <dl className="border-t px-4 py-2.5 text-sm">
        <dt className="text-xs text-muted">Checked</dt>
        {ownChecks(preview.plan).map(({ asked, origin, test }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two checks can be alike
          <dd key={index} className="font-medium first-letter:uppercase">
            {asked}{" "}
            <span className="text-xs font-normal text-muted">
              {origin === "task" ? "from the task" : test ? "a hidden test" : "told to the producer"}
            </span>
          </dd>
        ))}
        {standing.length > 0 && (
          <dd className="mt-1 text-xs text-muted">
            Always: {standing.map(({ asked }) => asked).join("; ")}.
          </dd>
        )}
      </dl>
    </>
  );
}
