import type { ImportChoices, ImportPreview } from "@crosscheck/core/input/preview-import";
import type { ReactNode } from "react";

interface GridPickersProps {
  grid: NonNullable<ImportPreview["grid"]>;
  choices: ImportChoices;
  onChange(choices: ImportChoices): void;
}

const small = "control h-7! w-auto max-w-56 text-sm";

const separators = { ",": "Commas", ";": "Semicolons", "\t": "Tabs", "|": "Bars", "": "One column" };

/** Which sheet is read or what parts the cells, and which of its rows names the columns. */
export function GridPickers({ grid, choices, onChange }: GridPickersProps): ReactNode {
  return (
    <>
      {grid.sheets.length > 1 && (
        <select
          aria-label="Sheet"
          className={small}
          value={choices.sheet ?? grid.sheet ?? ""}
          onChange={({ target }) => onChange({ template: choices.template, sheet: target.value })}
        >
          {grid.sheets.map((sheet) => (
            <option key={sheet} value={sheet}>
              Sheet: {sheet}
            </option>
          ))}
        </select>
      )}
      {grid.delimiter !== undefined && (
        <select
          aria-label="Separator"
          className={small}
          value={choices.delimiter ?? grid.delimiter}
          onChange={({ target }) =>
            onChange({ template: choices.template, encoding: choices.encoding, delimiter: target.value })
          }
        >
          {Object.entries({ [grid.delimiter]: `Separated by ${grid.delimiter}`, ...separators }).map(
            ([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ),
          )}
        </select>
      )}
      <select
        aria-label="Header row"
        className={small}
        value={choices.headerRow ?? grid.headerRow}
        onChange={({ target }) => onChange({ ...choices, targets: [], headerRow: Number(target.value) })}
      >
        <option value={0}>No header</option>
        {[...grid.topRows.entries()].flatMap(([index, text]) =>
          text ? (
            <option key={index} value={index + 1}>
              Header in row {index + 1}: {text}
            </option>
          ) : (
            []
          ),
        )}
      </select>
    </>
  );
}
