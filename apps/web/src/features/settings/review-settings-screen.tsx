import type { ReactNode } from "react";
import { requireVisit } from "@/host/visit";
import { SamplingCard } from "./sampling-card";
import { SettingsPage } from "./settings-page";
import { WebhookCard } from "./webhook-card";

export async function ReviewSettingsScreen(): Promise<ReactNode> {
  const visit = await requireVisit();
  const page = { path: "/settings/review", actor: visit.actor };
  if (visit.actor.role !== "admin") return <SettingsPage {...page} />;
  return (
    <SettingsPage {...page}>
      <SamplingCard percent={await visit.blindPercent()} />
      <WebhookCard status={await visit.webhook()} linksTo={visit.address.publicUrl} />
    </SettingsPage>
  );
}
