import type { Target } from "@crosscheck/core/input/fields";
import type { ImportChoices, ImportPreview } from "@crosscheck/core/input/preview-import";
import { hasTemplate } from "@crosscheck/core/suites/wording";
import { plural } from "@crosscheck/core/text/format";
import clsx from "clsx";
import type { ReactNode } from "react";
import { Card } from "@/ui/card";
import { TableScroll } from "@/ui/data-table";
import { TextField } from "../text-field";
import { GridPickers } from "./grid-pickers";

const targets: Record<Target, string> = {
  task: "Task",
  variable: "Variable",
  tag: "Tag",
  id: "Id",
  context: "Context",
  system: "System prompt",
  output: "Output to verify",
  expected: "Expected answer",
  inputTokens: "Input tokens",
  outputTokens: "Output tokens",
  totalTokens: "Total tokens",
  cachedTokens: "Cached tokens, within input",
  cacheWriteTokens: "Cache writes, within input",
  reasoningTokens: "Thinking, within output",
  cacheReadInputTokens: "Cached tokens, beside input",
  cacheCreationInputTokens: "Cache writes, beside input",
  toolUsePromptTokenCount: "Tool results, beside input",
  thoughtsTokenCount: "Thinking, beside output",
  type: "Task type",
  messages: "Messages, as JSON",
  tools: "Tools (JSON)",
  checks: "Checks, as JSON",
  questions: "Questions for the judge",
  useRubric: "Use the rubric",
  waive: "Waived demands",
  passAt: "Pass mark",
  readDemands: "Read demands",
  files: "Files, as JSON",
  variables: "Variables, as JSON",
  usage: "Usage, as JSON",
  tags: "Tags, as a=b or JSON",
  none: "Leave out",
};

interface ColumnsCardProps {
  preview: ImportPreview;
  choices: ImportChoices;
  /** The template of the suite that the cases would join. */
  inherited: string | null | undefined;
  onChange(choices: ImportChoices): void;
}

export function ColumnsCard({ preview, choices, inherited, onChange }: ColumnsCardProps): ReactNode {
  const { grid, table, format, count } = preview;
  if (!grid && !table) return null;
  const chosen = new Map(choices.targets);
  const columns = (table?.columns ?? []).map((column) => ({
    ...column,
    target: chosen.get(column.name) ?? column.target,
  }));
  const map = (name: string, target: Target): void => {
    // A field comes from one column, so the column that gave it until now steps back.
    const rivals = columns.filter(
      (column) => column.target === target && !["variable", "tag", "none"].includes(target),
    );
    onChange({
      ...choices,
      targets: [
        ...new Map([
          ...chosen,
          ...rivals.map((column) => [column.name, "variable"] as const),
          [name, target],
        ]),
      ],
    });
  };
  const variables = columns.flatMap(({ target, variable }) =>
    target === "variable" ? `{{${variable}}}` : [],
  );
  const hasTask = columns.some(({ target }) => target === "task" || target === "messages");

  return (
    <Card
      title="Columns"
      aside={
        <>
          <span>
            {format}
            {table && `, ${plural(count, "row")}`}
          </span>
          {grid && <GridPickers grid={grid} choices={choices} onChange={onChange} />}
        </>
      }
    >
      <TableScroll label="The first rows">
        <table className="data-table">
          <thead>
            <tr>
              {columns.map(({ name, target }) => (
                <th key={name} className="align-bottom">
                  <span className="mb-1 block max-w-64 truncate text-ink">{name}</span>
                  <select
                    aria-label={`Use of the column ${name}`}
                    className={clsx(
                      "control h-7! w-38 text-sm font-normal",
                      target === "task" && "border-accent",
                    )}
                    value={target}
                    onChange={(event) => map(name, event.target.value as Target)}
                  >
                    {Object.entries(targets).map(([value, label]) => (
                      <option key={value} value={value}>
                        {label}
                      </option>
                    ))}
                  </select>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[...(table?.rows ?? []).entries()].map(([row, cells]) => (
              <tr key={row}>
                {columns.map(({ name, target }, index) => (
                  <td
                    key={name}
                    className={clsx(
                      "max-w-72 py-2! truncate",
                      target === "none" && "text-muted line-through",
                    )}
                  >
                    {cells[index]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </TableScroll>
      {table && (choices.template || !(hasTask || hasTemplate(preview.settings))) && (
        <div className="border-t p-4">
          <TextField
            label="Template"
            value={choices.template}
            placeholder={inherited ?? `Write about ${variables[0] ?? "{{topic}}"} in under 100 words.`}
            hint={`It makes each row's task${variables.length > 0 ? ` from ${variables.slice(0, 20).join(", ")}` : ""}.${inherited ? " Leave it empty to keep the suite's own." : ""}`}
            onChange={(template) => onChange({ ...choices, template: template ?? "" })}
          />
        </div>
      )}
    </Card>
  );
}
