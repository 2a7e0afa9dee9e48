import { demandsOf } from "@crosscheck/core/judge/coverage";
import type { PlanPreview } from "@crosscheck/core/preview/preview-edits";
import clsx from "clsx";
import type { ReactNode } from "react";
import { Notice } from "@/ui/notice";
import { forecast, type Readers } from "./forecast";
import { MarkedDemands } from "./marked-demands";

interface PlanSummaryProps {
  preview: PlanPreview;
  readers: Readers;
}

/** What will happen, above the task and the system prompt with their demands marked. */
export function PlanSummary({ preview, readers }: PlanSummaryProps): ReactNode {
  const { task, system, plan, checks, waivers, problem } = preview;
  const demands = demandsOf(plan, readers?.judge ?? false);
  const { sign, text } = forecast(plan, readers);
  const isInvalid = [...checks, ...waivers].some((edit) => edit.problem);
  return (
    <div className="space-y-3 px-4 py-3 text-sm">
      <Notice>{problem}</Notice>
      {!problem && (
        <p
          role="status"
          data-glyph={isInvalid ? "warning" : sign}
          className={clsx(
            "flex gap-2 rounded-md px-3 py-2 before:mt-0.5",
            isInvalid
              ? "bg-unsure-soft text-unsure"
              : sign === "unchecked"
                ? "bg-open-soft text-open"
                : "bg-sunken",
          )}
        >
          {isInvalid ? "This cannot run until the edit that is marked below is mended or removed." : text}
        </p>
      )}
      <dl tabIndex={0} className="max-h-64 overflow-y-auto rounded-xs leading-6 whitespace-pre-wrap">
        {system && (
          <>
            <dt className="text-xs text-muted">System prompt</dt>
            <dd className="mb-2">
              <MarkedDemands text={system} demands={demands} system />
            </dd>
          </>
        )}
        <dt className={system ? "text-xs text-muted" : "sr-only"}>Task</dt>
        <dd>
          <MarkedDemands text={task} demands={demands} />
        </dd>
      </dl>
    </div>
  );
}
