import type { Actor } from "@crosscheck/server/platform/actor";
import type { ReactNode } from "react";
import { EmptyState } from "@/ui/empty-state";
import { Page } from "@/ui/page";
import { Segments } from "@/ui/segments";

const tabs = [
  { href: "/settings", label: "General", forAdmins: false },
  { href: "/settings/endpoints", label: "Endpoints", forAdmins: true },
  { href: "/settings/keys", label: "API keys", forAdmins: false },
  { href: "/settings/team", label: "Team", forAdmins: false },
  { href: "/settings/review", label: "Review", forAdmins: true },
  { href: "/settings/alerts", label: "Alerts", forAdmins: true },
  { href: "/settings/live", label: "Live traffic", forAdmins: true },
  { href: "/settings/storage", label: "Storage", forAdmins: true },
  { href: "/settings/audit", label: "Activity", forAdmins: true },
];

/** Without children, says that the page is for admins. */
export function SettingsPage({
  path,
  actor,
  children,
}: {
  path: string;
  actor: Actor;
  children?: ReactNode;
}): ReactNode {
  const segments = tabs
    .filter(({ forAdmins }) => !forAdmins || actor.role === "admin")
    .map(({ href, label }) => ({ href, label, current: href === path }));
  return (
    <Page title="Settings" tabs={<Segments label="Settings" segments={segments} />}>
      {children ?? (
        <EmptyState title="This page is for admins" text={`You are signed in as a ${actor.role}.`} />
      )}
    </Page>
  );
}
