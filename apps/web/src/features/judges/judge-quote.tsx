import type { QuoteEvidence } from "@crosscheck/core/case/quote-evidence";
import type { ReactNode } from "react";

/** What a judge quoted, and whether code found it in the draft. */
export function JudgeQuote({ quote, evidence }: QuoteEvidence): ReactNode {
  return (
    <p className="mt-1 border-l-2 border-edge pl-2 text-xs text-muted">
      {evidence === "none" ? (
        "Nothing quoted."
      ) : (
        <q className="line-clamp-2" title={quote}>
          {quote}
        </q>
      )}
      {evidence === "invented" && <span className="block text-unsure">This quote is not in the draft.</span>}
    </p>
  );
}
