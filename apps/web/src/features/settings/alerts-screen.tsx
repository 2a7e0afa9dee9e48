import type { ReactNode } from "react";
import { requireSession } from "@/host/session";
import { SettingsPage } from "./settings-page";
import { WebhookCard } from "./webhook-card";

export async function AlertsScreen(): Promise<ReactNode> {
  const session = await requireSession();
  const page = { path: "/settings/alerts", actor: session.actor };
  if (session.actor.role !== "admin") return <SettingsPage {...page} />;
  return (
    <SettingsPage {...page}>
      <WebhookCard status={await session.webhook()} linksTo={session.address.publicUrl} />
    </SettingsPage>
  );
}
