import type { VerifierEntry } from "@crosscheck/core/preview/preview-plan";
import type { GivenCheck } from "@crosscheck/core/suites/fill-check";
import { excerpt } from "@crosscheck/core/text/format";
import clsx from "clsx";
import { ChevronUp, Pencil, RotateCcw, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { SelectField } from "@/ui/field";
import { labelFields } from "@/ui/label-fields";
import { Notice } from "@/ui/notice";
import type { CheckRow } from "./check-rows";
import type { OptionField } from "./option-fields";
import { optionFields } from "./option-fields";
import { OptionsForm } from "./options-form";
import { TellField } from "./tell-field";
import { ModifierFields } from "./test-fields";

/** What the editor hands to each of its checks. */
export interface CheckActions {
  verifiers: VerifierEntry[];
  /** The files that the task asks for. */
  files: string[];
  /** Whether a check is told to the producer unless it says otherwise. */
  tellsByDefault: boolean;
  openId: string | null;
  toggle(row: CheckRow): void;
  add(check: GivenCheck): void;
  set(row: CheckRow, check: GivenCheck): void;
  remove(row: CheckRow): void;
  turnOn(row: CheckRow): void;
}

const origins: Record<CheckRow["origin"], string> = {
  task: "as written",
  suite: "set by the suite",
  user: "set by you",
  standing: "always checked",
};

interface CheckItemProps {
  row: CheckRow;
  actions: CheckActions;
  /** For a check that does not stand under its demand. */
  quoted?: boolean;
}

export function CheckItem({ row, actions, quoted }: CheckItemProps): ReactNode {
  const { given, origin, replaced, problem } = row;
  const verifier = actions.verifiers.find(({ id }) => id === given.verifier);
  const title = verifier?.title ?? given.verifier;
  const fields = verifier ? optionFields(verifier.options) : [];
  const isOff = replaced || given.enabled === false;
  const isOpen = actions.openId === row.id && !isOff;
  const name = row.asked ?? title;
  const isGiven = origin === "user" || origin === "suite";
  const told = given.tell ?? actions.tellsByDefault;
  const facts = [
    row.asked && origin !== "standing" && title,
    isOff ? (replaced ? "replaced by your own" : "turned off") : origins[origin],
    isGiven && !isOff && (told ? "told" : "hidden test"),
    given.weight !== undefined && !isOff && `weight ${given.weight}`,
    given.raw && "on the raw reply",
    quoted && given.demand && `for “${excerpt(given.demand, 60)}”`,
    row.index !== null && given.file && `in ${given.file}`,
  ];
  const files = [...new Set([...actions.files, given.file ?? []].flat())];
  const hasFile =
    given.file !== undefined || (files.length > 1 && !verifier?.asksForFile && !verifier?.standing);
  return (
    <li>
      <div className="flex items-center gap-0.5">
        <p className="min-w-0 flex-1 py-0.5 first-letter:uppercase">
          <span className={clsx(isOff ? "text-muted" : origin !== "standing" && "font-medium")}>{name}</span>{" "}
          <span className={clsx("text-xs text-muted", origin !== "standing" && "block")}>
            {facts.filter(Boolean).join(" · ")}
          </span>
        </p>
        {!isOff && fields.length > 0 && (
          <Button
            variant="quiet"
            label={`Edit: ${name}`}
            aria-expanded={isOpen}
            onClick={() => actions.toggle(row)}
          >
            {isOpen ? <ChevronUp /> : <Pencil />}
          </Button>
        )}
        <Button
          variant="quiet"
          label={`${isOff ? "Turn on" : "Remove"}: ${name}`}
          // The second half of a double click would undo the first.
          onClick={({ detail }) => detail < 2 && (isOff ? actions.turnOn(row) : actions.remove(row))}
        >
          {isOff ? <RotateCcw /> : <X />}
        </Button>
      </div>
      {isOpen && verifier && (
        <OptionsForm
          verifier={verifier}
          options={given.options ?? {}}
          onChange={(options) => actions.set(row, { ...given, options })}
        >
          {hasFile && (
            <SelectField
              label="Measured in"
              className="col-span-full"
              value={given.file ?? ""}
              onChange={({ target }) => actions.set(row, { ...given, file: target.value || undefined })}
            >
              <option value="">
                {given.demand ? "The file that its words are about" : "The first file"}
              </option>
              {files.map((file) => (
                <option key={file}>{file}</option>
              ))}
            </SelectField>
          )}
          {isGiven && (
            <ModifierFields
              check={given}
              weighed={!told && !given.demand}
              onChange={(check) => actions.set(row, check)}
            />
          )}
          {isGiven && (
            <TellField
              told={told}
              onChange={(tell) =>
                actions.set(row, { ...given, tell: tell === actions.tellsByDefault ? undefined : tell })
              }
            />
          )}
        </OptionsForm>
      )}
      <Notice>{problem && labelOptions(problem, fields)}</Notice>
    </li>
  );
}

/** The server names options as a file does, and the form has only their labels. */
function labelOptions(problem: string, fields: OptionField[]): string {
  const labels = fields.map(({ name, label }): [string, string] => [name, label]);
  const limits = new Map(labels.filter(([name]) => ["min", "max", "count"].includes(name)));
  return labelFields(problem, labels)
    .replace(/(?<=^| )(?:min|max|count)(?=[ ,.])/g, (name) =>
      limits.has(name) ? `“${limits.get(name)}”` : name,
    )
    .replace(/^(.+): (?=“\1”)/, "");
}
