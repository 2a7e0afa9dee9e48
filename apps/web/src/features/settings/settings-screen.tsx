import type { ReactNode } from "react";
import { readQuery, type ScreenProps } from "@/host/query";
import { requireSession } from "@/host/session";
import { HealthCard } from "./health-card";
import { ModelsCard } from "./models-card";
import { SettingsPage } from "./settings-page";

export async function SettingsScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const [list, workers] = await Promise.all([session.models(), session.liveWorkers()]);
  return (
    <SettingsPage path="/settings" actor={session.actor}>
      <HealthCard list={list} workers={workers} session={session} />
      <ModelsCard list={list} query={await readQuery(props)} isAdmin={session.actor.role === "admin"} />
    </SettingsPage>
  );
}
