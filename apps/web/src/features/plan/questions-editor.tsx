import {
  type GivenQuestion,
  type Question,
  shortQuestion,
  wholeQuestion,
} from "@crosscheck/core/case/question";
import { ChevronUp, Plus, SlidersHorizontal, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/ui/button";
import { Checkbox } from "@/ui/checkbox";
import { TextareaField } from "@/ui/field";
import { OptionControl } from "./option-control";
import { TellField } from "./tell-field";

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

function QuestionOptions({
  entry,
  onChange,
}: {
  entry: Question;
  onChange(changes: Partial<Question>): void;
}): ReactNode {
  const number = (name: "weight" | "threshold", label: string, hint: string): ReactNode => (
    <OptionControl
      field={{ name, label, hint, kind: "number", choices: [], fallback: undefined }}
      value={entry[name]}
      onChange={(value) => onChange({ [name]: value })}
    />
  );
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
      {number("weight", "Weight", "Its share where the case has a pass mark.")}
      {number("threshold", "Threshold", "From 0 to 1. The judge then says how far it holds.")}
      <div className="col-span-full">
        <Checkbox
          checked={entry.not ?? false}
          hint="A no passes, and a yes fails."
          onChange={(not) => onChange({ not })}
        >
          Must not hold
        </Checkbox>
      </div>
      <TellField told={entry.tell ?? false} onChange={(tell) => onChange({ tell })} />
    </div>
  );
}
