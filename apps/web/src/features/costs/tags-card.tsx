import { formatTokenTotals } from "@crosscheck/core/ledger/format-usage";
import { formatNumber } from "@crosscheck/core/text/format";
import type { TagGroups } from "@crosscheck/server/ledger/sum-by-tag";
import type { ReactNode } from "react";
import { FigureCell } from "@/features/tags/share-cell";
import { TagGroupsCard } from "@/features/tags/tag-groups-card";
import { withTags } from "@/features/tags/with-tags";
import { type Query, withQuery } from "@/host/query";
import { FigureTable } from "@/ui/data-table";
import { CostTotal } from "./cost-total";

export function TagsCard({ byTag, filter }: { byTag: TagGroups; filter: Query }): ReactNode {
  return (
    <TagGroupsCard byTag={byTag} filter={filter}>
      <FigureTable label={`Costs by ${byTag.name}`} headings={["Value", "Calls", "Spend", "Tokens"]}>
        {byTag.groups.map(({ value, usage }) => (
          <tr key={value}>
            <td className="max-w-64 truncate">{value}</td>
            <FigureCell
              href={withQuery("/costs/calls", {
                ...filter,
                tag: withTags(filter.tag, { [byTag.name]: value }),
              })}
            >
              {formatNumber(usage.calls)}
            </FigureCell>
            <td>
              <CostTotal usage={usage} />
            </td>
            <td>{formatTokenTotals(usage)}</td>
          </tr>
        ))}
      </FigureTable>
    </TagGroupsCard>
  );
}
