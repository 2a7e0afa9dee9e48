import type { ReactNode } from "react";
import { type Figure, FigureTiles } from "@/ui/figure-tiles";

/** Six tiles fill their rows at every width, where the usual five columns would leave one alone. */
export function SixTiles({ figures }: { figures: Figure[] }): ReactNode {
  return (
    <div className="max-lg:*:*:last:col-span-2 lg:*:grid-cols-3 xl:*:grid-cols-6">
      <FigureTiles figures={figures} />
    </div>
  );
}
