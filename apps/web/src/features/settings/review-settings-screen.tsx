import type { ReactNode } from "react";
import { requireSession } from "@/host/session";
import { SamplingCard } from "./sampling-card";
import { SettingsPage } from "./settings-page";
import { WebhookCard } from "./webhook-card";

export async function ReviewSettingsScreen(): Promise<ReactNode> {
  const session = await requireSession();
  const page = { path: "/settings/review", actor: session.actor };
  if (session.actor.role !== "admin") return <SettingsPage {...page} />;
  return (
    <SettingsPage {...page}>
      <SamplingCard percent={await session.blindPercent()} />
      <WebhookCard status={await session.webhook()} linksTo={session.address.publicUrl} />
    </SettingsPage>
  );
}
