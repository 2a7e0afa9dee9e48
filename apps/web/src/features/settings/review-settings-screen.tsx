import type { ReactNode } from "react";
import { requireSession } from "@/host/session";
import { SamplingCard } from "./sampling-card";
import { SettingsPage } from "./settings-page";

export async function ReviewSettingsScreen(): Promise<ReactNode> {
  const session = await requireSession();
  const page = { path: "/settings/review", actor: session.actor };
  if (session.actor.role !== "admin") return <SettingsPage {...page} />;
  return (
    <SettingsPage {...page}>
      <SamplingCard percent={await session.blindPercent()} />
    </SettingsPage>
  );
}
