import type { ReactNode } from "react";
import { SettingsPage } from "@/features/settings/settings-page";
import { readQuery, type ScreenProps } from "@/host/query";
import { requireSession } from "@/host/session";
import { Card } from "@/ui/card";
import { Link } from "@/ui/link";
import { Pager } from "@/ui/pager";
import { Time } from "@/ui/time";

export async function AuditScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const page = { path: "/settings/audit", actor: session.actor };
  if (session.actor.role !== "admin") return <SettingsPage {...page} />;
  const query = await readQuery(props);
  const { items, nextCursor } = await session.auditLog(query.cursor);
  return (
    <SettingsPage {...page}>
      <Card title="Who changed what">
        <ol aria-label="Changes" className="divide-y text-sm">
          {items.map(({ id, createdAt, actor, action, detail, runId }) => (
            <li
              key={id}
              className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-4 px-4 py-2.5 lg:grid-cols-[minmax(0,1fr)_18rem_6rem]"
            >
              <p>
                <span className="block font-medium">{action}</span>
                {runId ? (
                  <Link href={`/runs/${runId}`} className="plain-link">
                    {detail}
                  </Link>
                ) : (
                  detail
                )}
              </p>
              <p className="text-xs leading-5 text-muted max-lg:order-last max-lg:col-span-2">{actor}</p>
              <p className="text-right text-xs leading-5 text-muted">
                <Time iso={createdAt} />
              </p>
            </li>
          ))}
        </ol>
      </Card>
      <Pager path={page.path} query={query} nextCursor={nextCursor} />
    </SettingsPage>
  );
}
