import { plural } from "@crosscheck/core/text/format";
import type { CallPage, LedgerCall } from "@crosscheck/server/ledger/list-calls";
import type { ReactNode } from "react";
import { TagLinks } from "@/features/tags/tag-links";
import { readQuery, type ScreenProps } from "@/host/query";
import { requireSession } from "@/host/session";
import { ButtonLink } from "@/ui/button";
import { Panel } from "@/ui/card";
import { EmptyState, UnreadableFilters } from "@/ui/empty-state";
import { Link } from "@/ui/link";
import { Pager } from "@/ui/pager";
import { CallFilters } from "./call-filters";
import { CallCells, CallsTable } from "./calls-table";
import { CostsPage } from "./costs-page";
import { ExportLinks } from "./export-links";
import { purposeLabels } from "./labels";
import { viewerZone } from "./viewer-zone";

export async function CallsScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const query = await readQuery(props);
  const { timeZone, teller } = await viewerZone(query);
  const page = await session.calls({ ...query, timeZone });
  const found = typeof page !== "string" && page.items.length > 0 ? page : null;
  const clock = new Intl.DateTimeFormat("en", {
    timeZone,
    dateStyle: "medium",
    timeStyle: "short",
    hourCycle: "h23",
  });
  return (
    <CostsPage
      tab="Calls"
      aside={found && <ExportLinks filter={{ ...query, timeZone, cursor: undefined }} />}
    >
      {teller}
      <CallFilters query={query} clock={clock} />
      {found ? (
        <Calls page={found} clock={clock} />
      ) : (
        <Panel>
          <NoCalls
            problem={typeof page === "string" ? page : null}
            filtered={Object.keys(query).length > 0}
          />
        </Panel>
      )}
      <Pager path="/costs/calls" query={query} nextCursor={found?.nextCursor ?? null} />
    </CostsPage>
  );
}

function NoCalls({ problem, filtered }: { problem: string | null; filtered: boolean }): ReactNode {
  if (problem) return <UnreadableFilters problem={problem} path="/costs/calls" />;
  if (!filtered)
    return (
      <EmptyState
        title="No calls yet"
        text="Every request to a model is listed here, retries and failures too."
      />
    );
  return (
    <EmptyState title="No call matches" text="Try other days, or fewer filters.">
      <ButtonLink href="/costs/calls">Clear the filters</ButtonLink>
    </EmptyState>
  );
}

function Calls({ page: { items, usage }, clock }: { page: CallPage; clock: Intl.DateTimeFormat }): ReactNode {
  return (
    <CallsTable title={plural(usage.calls, "settled call")} usage={usage} leading={["Started", "Stage"]}>
      {items.map((call) => (
        <CallRow key={call.id} call={call} clock={clock} />
      ))}
    </CallsTable>
  );
}

function CallRow({ call, clock }: { call: LedgerCall; clock: Intl.DateTimeFormat }): ReactNode {
  const started = clock.format(new Date(call.startedAt));
  return (
    <tr>
      <td className="whitespace-nowrap">
        {call.runId ? (
          <Link href={`/runs/${call.runId}?attempt=${call.attempt}`} title="Open the run" className="link">
            {started}
          </Link>
        ) : (
          started
        )}
        <p className="max-w-56 truncate text-xs text-muted">
          {call.person.name} in {call.project.name}
        </p>
        <p className="flex max-w-72 flex-wrap gap-x-2 text-xs empty:hidden">
          <TagLinks tags={call.tags} path="/costs/calls" />
        </p>
      </td>
      <td className="whitespace-nowrap">
        <span className="capitalize">{call.stage}</span>{" "}
        {call.runId && call.role !== "planner" && <span className="text-muted">draft {call.draft}</span>}
        <p className="text-xs text-muted">
          {call.purpose === "work" ? call.discarded && "Thrown away" : purposeLabels[call.purpose]}
        </p>
      </td>
      <CallCells call={call} />
    </tr>
  );
}
