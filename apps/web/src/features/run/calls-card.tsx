import type { Call } from "@crosscheck/core/ledger/call";
import { totalsOf } from "@crosscheck/core/ledger/totals";
import type { StoredRun } from "@crosscheck/server/runs/get-run";
import type { ReactNode } from "react";
import { CallCells, CallsTable } from "@/features/costs/calls-table";

export function CallsCard({ calls }: Pick<StoredRun, "calls">): ReactNode {
  // A call that is still under way has not failed to report anything.
  const usage = totalsOf(calls.filter(({ status }) => status !== "pending"));
  return (
    <CallsTable title="Calls" usage={usage} leading={["Stage"]}>
      {calls.map((call) => (
        <CallRow
          key={`${call.attempt} ${call.number}`}
          call={call}
          attempt={calls.some(({ attempt }) => attempt > 1) ? call.attempt : null}
        />
      ))}
    </CallsTable>
  );
}

function CallRow({ call, attempt }: { call: Call; attempt: number | null }): ReactNode {
  return (
    <tr>
      <td className="whitespace-nowrap">
        <span className="capitalize">{call.stage}</span>{" "}
        <span className="text-muted">
          {[attempt && `attempt ${attempt}`, call.stage !== "plan" && `draft ${call.draft}`]
            .filter(Boolean)
            .join(", ")}
        </span>
      </td>
      <CallCells call={call} />
    </tr>
  );
}
