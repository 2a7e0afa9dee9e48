import type { ReactNode } from "react";
import { requireSession } from "@/host/session";
import { ApiKeys } from "./api-keys";
import { SettingsPage } from "./settings-page";

export async function KeysScreen(): Promise<ReactNode> {
  const session = await requireSession();
  const [keys, projects] = await Promise.all([session.apiKeys(), session.projects()]);
  return (
    <SettingsPage path="/settings/keys" actor={session.actor}>
      <ApiKeys keys={keys} projects={session.actor.role === "viewer" ? [] : projects} />
    </SettingsPage>
  );
}
