import type { VerifierEntry } from "@crosscheck/core/preview/preview-plan";
import type { GivenCheck } from "@crosscheck/core/suites/fill-check";
import { excerpt } from "@crosscheck/core/text/format";
import { ChevronUp, Pencil, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { AddCheck } from "@/features/plan/add-check";
import { optionFields, showOption } from "@/features/plan/option-fields";
import { OptionsForm } from "@/features/plan/options-form";
import { TellField } from "@/features/plan/tell-field";
import { Button } from "@/ui/button";
import { Card, CardNote } from "@/ui/card";

interface ChecksEditorProps {
  title: string;
  /** What to say while there are none. */
  none: string;
  checks: GivenCheck[];
  verifiers: VerifierEntry[];
  /** False where there are no variables. */
  templated?: boolean;
  /** False where no producer is called, and so none can be told. */
  producing?: boolean;
  onChange(checks: GivenCheck[]): void;
}

function describe({ options = {}, enabled, demand, file }: GivenCheck, verifier: VerifierEntry): string {
  const place = [demand && `for “${excerpt(demand, 80)}”`, file && `in ${file}`].filter(Boolean);
  if (enabled === false) return ["Turned off", ...place].join(" · ");
  const set = optionFields(verifier.options).flatMap((field) => {
    const value = options[field.name];
    if (value === undefined || (value === field.fallback && field.name !== "unit")) return [];
    return `${field.label}: ${excerpt(Array.isArray(value) ? value.join(", ") : showOption(field, value), 80)}`;
  });
  return [...set, ...place].join(" · ") || verifier.summary;
}

/** The checks for many tasks at once, whose options may hold variables. */
export function ChecksEditor({
  title,
  none,
  checks,
  verifiers,
  templated = true,
  producing = true,
  onChange,
}: ChecksEditorProps): ReactNode {
  const [open, setOpen] = useState<number | null>(null);
  const add = ({ id }: VerifierEntry): void => {
    onChange([...checks, { verifier: id, options: {} }]);
    setOpen(checks.length);
  };
  const remove = (index: number): void => {
    onChange(checks.toSpliced(index, 1));
    setOpen(null);
  };

  return (
    <Card title={title} aside={<AddCheck verifiers={verifiers} onPick={add} />}>
      {checks.length === 0 && <CardNote>{none}</CardNote>}
      <ul className="divide-y text-sm">
        {checks.map((check, index) => {
          const verifier = verifiers.find(({ id }) => id === check.verifier);
          const name = verifier?.title ?? check.verifier;
          const isOpen = open === index;
          const put = (changes: Partial<GivenCheck>): void =>
            onChange(checks.with(index, { ...check, ...changes }));
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: a row holds no state, and a removal closes the open one
            <li key={index} className="px-4 py-2.5">
              <div className="flex items-start gap-0.5">
                <div className="min-w-0 flex-1">
                  <p className="font-medium">{name}</p>
                  <p className="text-xs text-muted">
                    {verifier && describe(check, verifier)}
                    {producing && check.enabled !== false && (check.tell ? " · told" : " · hidden test")}
                  </p>
                </div>
                {verifier && (
                  <Button
                    variant="quiet"
                    label={`Edit: ${name}`}
                    aria-expanded={isOpen}
                    onClick={() => setOpen(isOpen ? null : index)}
                  >
                    {isOpen ? <ChevronUp /> : <Pencil />}
                  </Button>
                )}
                <Button variant="quiet" label={`Remove: ${name}`} onClick={() => remove(index)}>
                  <X />
                </Button>
              </div>
              {isOpen && verifier && (
                <>
                  <OptionsForm
                    verifier={verifier}
                    options={check.options ?? {}}
                    onChange={(options) => put({ options, enabled: undefined })}
                  >
                    {producing && (
                      <TellField
                        told={check.tell ?? false}
                        onChange={(tell) => put({ tell: tell || undefined })}
                      />
                    )}
                  </OptionsForm>
                  <p className="text-xs text-muted">
                    {templated && "An option may be a variable, such as {{count}}. "}
                    <button
                      type="button"
                      className="link"
                      onClick={() => {
                        put({ options: undefined, enabled: false });
                        setOpen(null);
                      }}
                    >
                      Turn this verifier off instead
                    </button>
                  </p>
                </>
              )}
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
