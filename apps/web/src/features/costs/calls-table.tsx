import type { Call } from "@crosscheck/core/ledger/call";
import { formatPrice } from "@crosscheck/core/ledger/format-price";
import { formatCallCost, formatCostTotal, formatTokenTotals } from "@crosscheck/core/ledger/format-usage";
import type { Totals } from "@crosscheck/core/ledger/totals";
import { formatNumber } from "@crosscheck/core/text/format";
import clsx from "clsx";
import type { ReactNode } from "react";
import { Card } from "@/ui/card";
import { DataTable } from "@/ui/data-table";
import { formatDuration } from "@/ui/format";
import { ModelName } from "@/ui/model-name";
import { Tag } from "@/ui/status";

const outcomes: Record<Call["status"], string | null> = {
  pending: null,
  completed: null,
  failed: "Failed",
  cancelled: "Cancelled",
  interrupted: "The worker stopped before the reply came",
};

interface CallsTableProps {
  title: string;
  usage: Totals;
  /** The headings of the cells that each row has before its `CallCells`. */
  leading: string[];
  children: ReactNode;
}

export function CallsTable({ title, usage, leading, children }: CallsTableProps): ReactNode {
  const totals = usage.calls > 0 && (
    <span className="tabular-nums">
      {formatTokenTotals(usage)} · {formatCostTotal(usage)}
    </span>
  );
  return (
    <Card title={title} aside={totals} className="@container">
      <DataTable
        label="Table of calls"
        headings={[...leading, "Model", "Tokens in", "Tokens out", "Time", "Cost"]}
        className="calls-table"
      >
        {children}
      </DataTable>
    </Card>
  );
}

export function CallCells({ call }: { call: Omit<Call, "number" | "draft"> }): ReactNode {
  const pending = call.status === "pending";
  const absent = (why: string): ReactNode => <span className="text-muted">{pending ? "…" : why}</span>;
  const count = (label: string, tokens: number | null, parts: Record<string, number | null>): ReactNode => (
    <td data-label={label} className="whitespace-nowrap">
      {tokens === null ? absent("unreported") : formatNumber(tokens)}
      {Object.entries(parts).map(([name, part]) =>
        part ? (
          <p key={name} className="text-xs text-muted @max-2xl:whitespace-normal">
            {formatNumber(part)} {name}
          </p>
        ) : null,
      )}
    </td>
  );
  return (
    <>
      <td className="min-w-36">
        <ModelName id={call.model} /> {call.source === "client" && <Tag>client-reported</Tag>}
        {outcomes[call.status] && (
          <p className="text-xs text-unsure">{call.error ?? outcomes[call.status]}</p>
        )}
      </td>
      {count("Tokens in", call.inputTokens, {
        cached: call.cachedTokens,
        "written to cache": call.cacheWriteTokens,
      })}
      {count("Tokens out", call.outputTokens, { thinking: call.reasoningTokens })}
      <td data-label="Time" className="whitespace-nowrap">
        {call.durationMs === null ? absent("–") : formatDuration(call.durationMs)}
      </td>
      <td
        data-label="Cost"
        className={clsx(!Number(call.costUsd) && "text-muted")}
        title={call.price ? formatPrice(call.price) : undefined}
      >
        {pending ? "…" : formatCallCost(call)}
      </td>
    </>
  );
}
