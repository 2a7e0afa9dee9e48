import type { Column } from "@crosscheck/core/batches/column";
import type { ReactNode } from "react";
import { ModelName } from "@/ui/model-name";

export const elsewhere = "Made elsewhere";

export function ColumnName({ producer, variant }: Column): ReactNode {
  return (
    <>
      {producer ? <ModelName id={producer} /> : <span className="text-xs text-muted">{elsewhere}</span>}
      {variant !== null && <span className="text-xs font-medium text-ink">{` [${variant}]`}</span>}
    </>
  );
}
