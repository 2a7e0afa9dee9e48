import type { TaskType } from "@crosscheck/core/case/plan";
import type { PlanPreview } from "@crosscheck/core/preview/preview-edits";
import type { VerifierEntry } from "@crosscheck/core/preview/preview-plan";
import { isWeighed } from "@crosscheck/core/run/weigh-tests";
import { plural } from "@crosscheck/core/text/format";
import { isQuestion } from "@crosscheck/core/verifiers/question/question";
import { RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { Card, CardNote } from "@/ui/card";
import { Checkbox } from "@/ui/checkbox";
import { Fold } from "@/ui/fold";
import { Notice } from "@/ui/notice";
import { AddCheck } from "./add-check";
import type { Readers } from "./forecast";
import { countEdits, noEdits, type PlanEdits } from "./plan-edits";
import { taskTypes } from "./plan-labels";
import { PlanLists } from "./plan-lists";
import { PlanSummary } from "./plan-summary";
import { QuestionsEditor } from "./questions-editor";
import { PassAtField } from "./test-fields";
import { keepFocus, useCheckActions } from "./use-check-actions";
import type { Previewing } from "./use-preview";

interface PlanEditorProps extends Previewing {
  edits: PlanEdits;
  /** How many edits went when their words left the task. */
  ended: number;
  verifiers: VerifierEntry[];
  readers: Readers;
  /** Whether the case's suite holds it to its own checks, unless it says otherwise. */
  ownChecksByDefault?: boolean;
  /** Whether its suite asks for no score, unless it says otherwise. */
  unscoredByDefault?: boolean;
  /** Whether a check that is set here is an instruction, and not a test, unless it says otherwise. */
  tellsByDefault?: boolean;
  className?: string;
  onChange(changes: PlanEdits): void;
}

/** A task's demands and what checks them. Every change is handed over at once. */
export function PlanEditor(props: PlanEditorProps): ReactNode {
  const {
    preview,
    error,
    edits,
    ended,
    ownChecksByDefault = false,
    unscoredByDefault = false,
    className,
    onChange,
  } = props;
  return (
    <Card
      title="Plan"
      className={className}
      aside={
        preview && (
          <select
            aria-label="Task type"
            title="The task's type picks the judge's rubric"
            className="control h-7! w-auto text-sm"
            value={edits.type ?? ""}
            onChange={({ target }) => onChange({ type: (target.value as TaskType) || null })}
          >
            <option value="">
              {edits.type ? "Read from the task" : `${taskTypes[preview.plan.type]}, as read`}
            </option>
            {Object.entries(taskTypes).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        )
      }
    >
      {!preview && !error && (
        <CardNote>Type a task, and each of its demands appears here with what will check it.</CardNote>
      )}
      {(error || (preview && ended > 0)) && (
        <div className="space-y-2 px-4 pt-3 last:pb-3">
          <Notice>{error}</Notice>
          <Notice tone="info">{ended > 0 && `${plural(ended, "edit")} ended when the task changed.`}</Notice>
        </div>
      )}
      {preview && <Planned {...props} preview={preview} />}
      {(preview || error) && (
        <QuestionsEditor
          questions={edits.questions ?? []}
          onChange={(questions) => onChange({ questions })}
        />
      )}
      {(preview || error) && (
        <footer className="mt-auto flex items-start justify-between gap-2 border-t py-2.5 pr-1.5 pl-4">
          <div className="space-y-2">
            <Checkbox
              checked={edits.readDemands === false || (ownChecksByDefault && !edits.readDemands)}
              hint="No demand is read from the task."
              onChange={(only) => onChange({ readDemands: only === ownChecksByDefault ? null : !only })}
            >
              Own checks only
            </Checkbox>
            <Checkbox
              checked={(edits.useRubric ?? !unscoredByDefault) === false}
              hint="The judge only answers questions."
              onChange={(none) => onChange({ useRubric: none === unscoredByDefault ? null : !none })}
            >
              No score
            </Checkbox>
          </div>
          {countEdits(edits) > 0 && (
            <Button variant="quiet" onClick={() => onChange(noEdits)}>
              <RotateCcw /> Clear the edits
            </Button>
          )}
        </footer>
      )}
    </Card>
  );
}

function Planned({
  preview,
  error,
  edits,
  verifiers,
  readers,
  tellsByDefault = false,
  onChange,
}: PlanEditorProps & { preview: PlanPreview }): ReactNode {
  const actions = useCheckActions(preview, edits, verifiers, tellsByDefault, (checks) =>
    onChange({ checks }),
  );
  return (
    <div data-keeps-focus tabIndex={-1} className="outline-none">
      {!error && <PlanSummary preview={preview} readers={readers} />}
      <PlanLists
        preview={preview}
        edits={edits}
        hasJudge={readers?.judge ?? false}
        actions={actions}
        onWaive={(waive) => {
          keepFocus();
          onChange({ waive });
        }}
      />
      <div className="px-1 pb-1.5">
        <AddCheck
          label="Add a check of your own"
          verifiers={verifiers.filter(
            ({ id, standing, unlisted }) => !isQuestion({ verifier: id }) && !standing && !unlisted,
          )}
          onPick={({ id }) => actions.add({ verifier: id, options: {} })}
        />
      </div>
      {((edits.passAt ?? null) !== null || preview.plan.checks.some(isWeighed)) && (
        <div className="border-t px-4 py-3 text-sm">
          <Fold title="Pass mark" note={(edits.passAt ?? null) !== null && `${edits.passAt}`}>
            <PassAtField value={edits.passAt} onChange={(passAt) => onChange({ passAt })} />
          </Fold>
        </div>
      )}
    </div>
  );
}
