import {
  type GivenQuestion,
  type Question,
  shortQuestion,
  wholeQuestion,
} from "@crosscheck/core/case/question";
import { plural } from "@crosscheck/core/text/format";
import { questionCheck } from "@crosscheck/core/verifiers/question/question";
import { ChevronUp, Plus, SlidersHorizontal, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/ui/button";
import { TextareaField } from "@/ui/field";
import { OptionControl } from "./option-control";
import type { OptionField } from "./option-fields";
import { SourcesField } from "./sources-field";
import { TellField } from "./tell-field";
import { ModifierFields } from "./test-fields";

interface QuestionsEditorProps {
  questions: GivenQuestion[];
  onChange(questions: GivenQuestion[] | null): void;
}

/** Yes-or-no questions for the judge. A blank one is for `withoutBlankQuestions` to drop. */
export function QuestionsEditor({ questions, onChange }: QuestionsEditorProps): ReactNode {
  const [open, setOpen] = useState<number | null>(null);
  return (
    <div className="text-sm">
      <ul aria-label="Questions for the judge" className="space-y-2 py-2 pr-2.5 pl-4 empty:hidden">
        {questions.map(wholeQuestion).map((entry, index) => {
          const put = (changes: Partial<Question>): void =>
            onChange(questions.with(index, shortQuestion({ ...entry, ...changes })));
          const name = `Question ${index + 1}`;
          const traits = [
            entry.tell ? "Told" : "Hidden test",
            entry.not ? "a no passes" : "a yes passes",
            entry.reference && "with a reference",
            entry.sources && plural(entry.sources.length, "source"),
          ];
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: a row holds no state, and a removal closes the open one
            <li key={index}>
              <div className="flex items-start gap-0.5">
                <textarea
                  aria-label={name}
                  // biome-ignore lint/a11y/noAutofocus: only one that was just added is blank
                  autoFocus={entry.question === ""}
                  rows={1}
                  placeholder="Does it offer a refund?"
                  className="control block min-w-0 flex-1 field-sizing-content resize-none"
                  value={entry.question}
                  onChange={({ target }) => put({ question: target.value })}
                />
                <Button
                  variant="quiet"
                  label={`Options: ${name}`}
                  aria-expanded={open === index}
                  onClick={() => setOpen(open === index ? null : index)}
                >
                  {open === index ? <ChevronUp /> : <SlidersHorizontal />}
                </Button>
                <Button
                  variant="quiet"
                  label={`Remove: ${name}`}
                  onClick={() => {
                    setOpen(null);
                    onChange(questions.length > 1 ? questions.toSpliced(index, 1) : null);
                  }}
                >
                  <X />
                </Button>
              </div>
              <p className="mt-0.5 text-xs text-muted">{traits.filter(Boolean).join(" · ")}</p>
              {open === index && <QuestionOptions entry={entry} onChange={put} />}
            </li>
          );
        })}
      </ul>
      <div className="px-1 pb-1.5">
        <Button variant="quiet" onClick={() => onChange([...questions, ""])}>
          <Plus /> Add a question for the judge
        </Button>
      </div>
    </div>
  );
}

const threshold: OptionField = {
  name: "threshold",
  label: "Threshold, 0 to 1",
  hint: "The judge then says how far it holds, and this much is a yes.",
  kind: "number",
  choices: [],
  fallback: undefined,
};

function QuestionOptions({
  entry,
  onChange,
}: {
  entry: Question;
  onChange(changes: Partial<Question>): void;
}): ReactNode {
  return (
    <div className="mt-2 grid grid-cols-2 gap-3 rounded-md bg-sunken p-3">
      <TextareaField
        label="Reference"
        hint="A right answer, which only the judge sees."
        className="col-span-full"
        rows={2}
        value={entry.reference ?? ""}
        onChange={({ target }) => onChange({ reference: target.value || undefined })}
      />
      <SourcesField sources={entry.sources} onChange={(sources) => onChange({ sources })} />
      <ModifierFields
        check={questionCheck(entry)}
        weighed={!entry.tell}
        onChange={({ not, weight }) => onChange({ not, weight })}
      />
      <OptionControl
        field={threshold}
        value={entry.threshold}
        onChange={(typed) => onChange({ threshold: typed as number | undefined })}
      />
      <TellField told={entry.tell ?? false} onChange={(tell) => onChange({ tell })} />
    </div>
  );
}
