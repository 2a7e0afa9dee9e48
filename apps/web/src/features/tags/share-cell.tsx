import type { Result } from "@crosscheck/core/run/result";
import type { Results } from "@crosscheck/server/runs/results";
import type { ReactNode } from "react";
import type { Query } from "@/host/query";
import { percent } from "@/ui/format";
import { Link } from "@/ui/link";

/** A table's figure, which leads to its rows if there are any. */
export function FigureCell({ href, children }: { href: string | false; children: ReactNode }): ReactNode {
  return (
    <td>
      {href ? (
        <Link href={href} className="link">
          {children}
        </Link>
      ) : (
        children
      )}
    </td>
  );
}

export function ShareCell({
  results,
  verdict,
  link,
}: {
  results: Results;
  verdict: Result;
  link(filter: Query): string;
}): ReactNode {
  return (
    <FigureCell href={results[verdict] > 0 && link({ verdict })}>
      {percent(results[verdict], results.runs)}
    </FigureCell>
  );
}
