import { rubricLimits } from "@crosscheck/core/judge/rubric";
import { Plus, Trash2 } from "lucide-react";
import type { ChangeEvent, ReactNode } from "react";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { InputField, TextareaField } from "@/ui/field";
import { percent } from "@/ui/format";
import { asId, blankCriterion, type CriterionForm } from "./rubric-form";

export const idInput = {
  required: true,
  maxLength: 60,
  pattern: String.raw`[a-z][a-z\d_\-]*`,
  title: "Letters, digits and hyphens, starting with a letter",
};

interface CriteriaCardProps {
  kind: "criteria" | "required";
  rows: CriterionForm[];
  verifiers: { id: string; title: string }[];
  onChange(rows: CriterionForm[]): void;
}

const words = {
  criteria: { title: "Scored criteria", aside: "each from 0 to 10", one: "criterion" },
  required: {
    title: "Required criteria",
    aside: "Yes or no. One no fails the draft.",
    one: "required criterion",
  },
};

export function CriteriaCard({ kind, rows, verifiers, onChange }: CriteriaCardProps): ReactNode {
  const { title, aside, one } = words[kind];
  const scored = kind === "criteria";
  const weights = rows.reduce((sum, { weight }) => sum + Number(weight), 0);
  return (
    <Card title={title} aside={aside}>
      {rows.map((row, index) => {
        const bind = (name: Exclude<keyof CriterionForm, "key">): object => ({
          value: row[name],
          onChange: ({ target: { value } }: ChangeEvent<HTMLInputElement>) =>
            onChange(rows.with(index, { ...row, [name]: name === "id" ? asId(value) : value })),
        });
        return (
          <fieldset
            key={row.key}
            aria-label={`${one} ${index + 1}`}
            className="flex min-w-0 gap-2 border-b p-4"
          >
            <div className="grid min-w-0 flex-1 gap-3 sm:grid-cols-[11rem_minmax(0,1fr)]">
              <InputField label="Name" {...idInput} {...bind("id")} />
              <InputField label="Question" required maxLength={rubricLimits.text} {...bind("question")} />
              {scored && (
                <>
                  <InputField
                    label="Weight"
                    hint={`${percent(Number(row.weight), weights)} of the score`}
                    required
                    type="number"
                    step="any"
                    min={0.001}
                    max={1000}
                    {...bind("weight")}
                  />
                  <div className="min-w-0 space-y-2">
                    <TextareaField
                      label="Anchors"
                      rows={3}
                      placeholder={"2: what a 2 looks like\n9: what a 9 looks like"}
                      {...bind("anchors")}
                    />
                    <div className="flex flex-wrap items-center gap-2 text-sm text-muted">
                      <select
                        aria-label="Check that caps the score"
                        className="control w-auto"
                        {...bind("capVerifier")}
                      >
                        <option value="">No check caps it</option>
                        {verifiers.map(({ id, title: name }) => (
                          <option key={id} value={id}>
                            If “{name}” fails
                          </option>
                        ))}
                      </select>
                      {row.capVerifier && (
                        <label className="flex items-center gap-2">
                          at most
                          <input
                            required
                            type="number"
                            min={0}
                            max={10}
                            className="control w-16 text-ink"
                            {...bind("capMax")}
                          />
                        </label>
                      )}
                    </div>
                  </div>
                </>
              )}
            </div>
            <Button
              variant="quiet"
              label={`Remove ${one} ${index + 1}`}
              className="mt-6"
              disabled={scored && rows.length === 1}
              onClick={() => onChange(rows.toSpliced(index, 1))}
            >
              <Trash2 />
            </Button>
          </fieldset>
        );
      })}
      <div className="p-2">
        <Button
          variant="quiet"
          disabled={rows.length >= rubricLimits[kind]}
          onClick={() => onChange([...rows, blankCriterion(Math.max(0, ...rows.map(({ key }) => key)) + 1)])}
        >
          <Plus /> Add a {one}
        </Button>
      </div>
    </Card>
  );
}
