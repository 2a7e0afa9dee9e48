import type { ImportPreview } from "@crosscheck/core/input/preview-import";
import { plural } from "@crosscheck/core/text/format";
import { type ReactNode, useCallback } from "react";
import { useAnswer } from "@/host/use-answer";
import { Card, CardNote } from "@/ui/card";
import { Notice } from "@/ui/notice";
import type { Reader } from "./start-reader";

interface ChangesCardProps {
  reader: Reader;
  /** The destination and then all else that the answer depends on, as a JSON list. Null while the file is read. */
  question: string | null;
}

/** What the import would do to the suite that it goes into. */
export function ChangesCard({ reader, question }: ChangesCardProps): ReactNode {
  const ask = useCallback((given: string) => reader.ask("changes", JSON.parse(given)[0]), [reader]);
  const { answer, error, current } = useAnswer(question, ask);
  const known = question !== null && current;
  return (
    <Card title="What changes in the suite">
      {known && answer?.summary ? (
        <ul className="divide-y text-sm *:px-4 *:py-2">
          <li className="font-medium">{answer.summary}</li>
          {answer.cases.map(({ id, change, loses }) => (
            <li key={id} className={loses ? "text-bad" : undefined}>
              <span className="font-mono text-xs break-all">{id}</span> {change}
            </li>
          ))}
          {answer.more > 0 && <li className="text-muted">And {plural(answer.more, "more case")}.</li>}
        </ul>
      ) : (
        <CardNote>{known ? (error ?? "Nothing changes.") : "Comparing…"}</CardNote>
      )}
    </Card>
  );
}

export function ResultCard({ preview }: { preview: ImportPreview }): ReactNode {
  const { problem, tasks, count, withOutput, withEmptyVariable, settings, table, notes } = preview;
  const brought = Object.keys(settings).map((key) => (key === "system" ? "system prompt" : key));
  return (
    <Card title="The cases, as they will run">
      <div className="space-y-2 p-3 empty:hidden">
        <Notice>{problem && <p className="whitespace-pre-line">{problem}</p>}</Notice>
        {notes.map((note) => (
          <Notice key={note} tone="warning">
            {note}
          </Notice>
        ))}
        <Notice tone="info">
          {(!table || brought.some((key) => key !== "template")) &&
            brought.length > 0 &&
            `This is a suite file. It also sets: ${brought.join(", ")}.`}
        </Notice>
        <Notice tone="info">
          {withOutput > 0 &&
            `${plural(withOutput, "case has", "cases have")} an output, which is verified as it stands: no model does the task.${table ? " If that column holds the expected answer, make it a variable." : ""}`}
        </Notice>
        <Notice tone="warning">
          {withEmptyVariable > 0 &&
            `${plural(withEmptyVariable, "case has", "cases have")} an empty variable.`}
        </Notice>
      </div>
      <ul className="divide-y text-sm">
        {tasks.map(({ id, task }) => (
          <li key={id} className="px-4 py-2.5">
            <p className="truncate font-mono text-xs text-muted">{id}</p>
            <p>{task}</p>
          </li>
        ))}
      </ul>
      {!problem && count === 0 && <CardNote>The file has no cases.</CardNote>}
      {!problem && count > tasks.length && (
        <p className="border-t px-4 py-2.5 text-sm text-muted">
          And {plural(count - tasks.length, "more case")}, each read without a problem.
        </p>
      )}
    </Card>
  );
}
