import { plural } from "@crosscheck/core/text/format";
import { type ReactNode, useCallback } from "react";
import { useAnswer } from "@/host/use-answer";
import { Card, CardNote } from "@/ui/card";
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
