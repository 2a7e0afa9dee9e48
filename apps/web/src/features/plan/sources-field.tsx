import { limits } from "@crosscheck/core/limits";
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";

interface SourcesFieldProps {
  sources: string[] | undefined;
  onChange(sources: string[] | undefined): void;
}

/** A question's sources. Each has a field of its own, since one may hold many lines. */
export function SourcesField({ sources = [], onChange }: SourcesFieldProps): ReactNode {
  return (
    <fieldset className="col-span-full min-w-0 space-y-1">
      <legend className="text-sm font-medium">Sources</legend>
      <p className="text-xs text-muted">Texts besides the context, which only the judge sees.</p>
      {sources.map((source, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row holds no state
        <div key={index} className="flex gap-0.5">
          <textarea
            aria-label={`Source ${index + 1}`}
            // biome-ignore lint/a11y/noAutofocus: only one that was just added is blank
            autoFocus={source === ""}
            rows={3}
            className="control block"
            value={source}
            onChange={({ target }) => onChange(sources.with(index, target.value))}
          />
          <Button
            variant="quiet"
            label={`Remove source ${index + 1}`}
            onClick={() => onChange(sources.length > 1 ? sources.toSpliced(index, 1) : undefined)}
          >
            <X />
          </Button>
        </div>
      ))}
      <Button
        variant="quiet"
        className="-ml-3"
        disabled={sources.length >= limits.contextDocuments}
        onClick={() => onChange([...sources, ""])}
      >
        <Plus /> Add a source
      </Button>
    </fieldset>
  );
}
