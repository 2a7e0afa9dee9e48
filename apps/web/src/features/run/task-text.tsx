import type { ContextDocument } from "@crosscheck/core/case/case";
import type { PlannedDemand } from "@crosscheck/core/case/plan";
import { excerpt } from "@crosscheck/core/text/format";
import type { ReactNode } from "react";
import { DemandLegend, MarkedDemands } from "@/features/plan/marked-demands";

interface TaskTextProps {
  task: string;
  system?: string | null;
  demands: PlannedDemand[];
  context: ContextDocument[];
  notes: string[];
}

const shortTask = 300;

/** What was asked: the task with its demands, its documents, and the notes that earlier attempts were sent back with. */
export function TaskText({ task, system, demands, context, notes }: TaskTextProps): ReactNode {
  const marked = <MarkedDemands text={task} demands={demands} />;
  return (
    <>
      {task.length <= shortTask ? (
        <p className="leading-6 whitespace-pre-wrap">{marked}</p>
      ) : (
        <Folded summary={excerpt(task, 160)}>{marked}</Folded>
      )}
      {system && (
        <Folded summary="System prompt" open={demands.some((demand) => demand.system && !demand.checkedBy)}>
          <MarkedDemands text={system} demands={demands} system />
        </Folded>
      )}
      <p className="flex flex-wrap gap-x-4 gap-y-1 empty:hidden">
        <DemandLegend demands={demands} />
      </p>
      {context.map(({ name, content }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the documents never change, and names may repeat
        <Folded key={index} summary={`Context: ${name}`}>
          {content}
        </Folded>
      ))}
      {notes.length > 0 && (
        <p className="border-l-2 border-accent pl-2 text-sm whitespace-pre-wrap">
          <span className="text-muted">Sent back with: </span>
          {notes.join("\n")}
        </p>
      )}
    </>
  );
}

function Folded({
  summary,
  open,
  children,
}: {
  summary: string;
  open?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <details open={open}>
      <summary className="rounded-sm">{summary}</summary>
      <p className="mt-2 max-h-96 overflow-y-auto rounded-md bg-sunken p-3 text-sm leading-6 whitespace-pre-wrap">
        {children}
      </p>
    </details>
  );
}
