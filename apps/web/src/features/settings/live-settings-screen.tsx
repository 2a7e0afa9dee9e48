import type { ReactNode } from "react";
import { requireSession } from "@/host/session";
import { LiveSettingsCard } from "./live-settings-card";
import { SettingsPage } from "./settings-page";

export async function LiveSettingsScreen(): Promise<ReactNode> {
  const session = await requireSession();
  const page = { path: "/settings/live", actor: session.actor };
  if (session.actor.role !== "admin") return <SettingsPage {...page} />;
  const [all, { models }] = await Promise.all([session.liveSettings(), session.models()]);
  return (
    <SettingsPage {...page}>
      {all.map((settings) => (
        <LiveSettingsCard key={settings.project.id} settings={settings} models={models.map(({ id }) => id)} />
      ))}
    </SettingsPage>
  );
}
