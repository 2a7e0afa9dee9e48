import type { ReactNode } from "react";
import { requireSession } from "@/host/session";
import { SettingsPage } from "../settings/settings-page";
import { EndpointList } from "./endpoint-list";
import { ServiceList } from "./service-list";

export async function EndpointsScreen(): Promise<ReactNode> {
  const session = await requireSession();
  const page = { path: "/settings/endpoints", actor: session.actor };
  if (session.actor.role !== "admin") return <SettingsPage {...page} />;
  return (
    <SettingsPage {...page}>
      <EndpointList endpoints={await session.endpoints()} />
      <ServiceList services={await session.services()} />
    </SettingsPage>
  );
}
