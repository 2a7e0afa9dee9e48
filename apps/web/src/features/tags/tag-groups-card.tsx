import { formatCostTotal } from "@crosscheck/core/ledger/format-usage";
import { plural } from "@crosscheck/core/text/format";
import type { TagGroups } from "@crosscheck/server/ledger/sum-by-tag";
import type { ReactNode } from "react";
import { ExportLinks } from "@/features/costs/export-links";
import type { Query } from "@/host/query";
import { Card, CardNote } from "@/ui/card";

interface TagGroupsCardProps {
  byTag: TagGroups;
  /** Of the calls that were divided. */
  filter: Query;
  /** The table of the listed values. */
  children: ReactNode;
}

export function TagGroupsCard({ byTag, filter, children }: TagGroupsCardProps): ReactNode {
  const { name, values, groups, rest } = byTag;
  const aside = values > 0 && (
    <>
      {values > groups.length && `The ${groups.length} dearest of `}
      {plural(values, "value")}
      <ExportLinks filter={{ ...filter, groupBy: name }} />
    </>
  );
  return (
    <Card title={`By ${name}`} aside={aside}>
      {values > 0 ? children : <CardNote>None of these calls has this tag.</CardNote>}
      {values > 0 && rest.calls > 0 && (
        <CardNote>
          {plural(rest.calls, "more call")} with another value or none: {formatCostTotal(rest)}
        </CardNote>
      )}
    </Card>
  );
}
