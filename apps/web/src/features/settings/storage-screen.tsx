import type { ReactNode } from "react";
import { requireSession } from "@/host/session";
import { PruneCard } from "./prune-card";
import { SettingsPage } from "./settings-page";

export async function StorageScreen(): Promise<ReactNode> {
  const { actor } = await requireSession();
  return (
    <SettingsPage path="/settings/storage" actor={actor}>
      {actor.role === "admin" ? <PruneCard /> : undefined}
    </SettingsPage>
  );
}
