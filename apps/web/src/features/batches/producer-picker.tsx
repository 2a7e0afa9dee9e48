import { type ReactNode, useState } from "react";
import { modelFacts } from "@/features/settings/model-facts";
import { ModelName } from "@/ui/model-name";
import type { ProducerChoice } from "./producer-choices";

interface ProducerPickerProps {
  models: ProducerChoice[];
  chosen: string[];
  onChange(chosen: string[]): void;
}

const withoutScrolling = 7;

export function ProducerPicker({ models, chosen, onChange }: ProducerPickerProps): ReactNode {
  const [search, setSearch] = useState("");
  const shown = models.filter(
    ({ id }) => chosen.includes(id) || id.toLowerCase().includes(search.trim().toLowerCase()),
  );
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 text-sm font-medium">Producers</legend>
      {models.length > withoutScrolling && (
        <input
          type="search"
          aria-label="Search models"
          placeholder="Search models"
          className="control mb-1.5 text-sm"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          // Enter would start the batch.
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
      )}
      <div className="max-h-64 divide-y overflow-y-auto rounded-md border border-edge">
        {shown.length === 0 && <p className="px-2.5 py-1.5 text-sm text-muted">No model matches.</p>}
        {shown.map((model) => (
          <label
            key={model.id}
            className="flex cursor-pointer flex-wrap items-center gap-x-2.5 px-2.5 py-1.5 hover:bg-sunken"
          >
            <input
              type="checkbox"
              className="size-4 accent-accent"
              checked={chosen.includes(model.id)}
              onChange={({ target }) =>
                onChange(target.checked ? [...chosen, model.id] : chosen.filter((id) => id !== model.id))
              }
            />
            <ModelName id={model.id} />
            <span className="ml-auto text-xs text-muted max-sm:hidden">
              {model.behind?.id ?? modelFacts(model)}
            </span>
          </label>
        ))}
      </div>
      <p className="mt-1 text-xs text-muted">
        Each gets its own column in the results. A case that brings its output goes to none of them, and is
        only verified.
      </p>
    </fieldset>
  );
}
