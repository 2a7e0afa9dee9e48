import type { ReactNode } from "react";
import { SettingsPage } from "@/features/settings/settings-page";
import { requireSession } from "@/host/session";
import { Card } from "@/ui/card";
import { Invitations } from "./invitations";
import { MemberRow } from "./member-row";
import { Projects } from "./projects";

export async function TeamScreen(): Promise<ReactNode> {
  const session = await requireSession();
  const { actor, address } = session;
  const isAdmin = actor.role === "admin";
  const linkBase = address.hasPublicUrl ? address.publicUrl : null;
  return (
    <SettingsPage path="/settings/team" actor={actor}>
      <Card title="People" aside="Viewers read. Members also run and review. Admins also manage.">
        <ul className="divide-y">
          {(await session.members()).map((member) => (
            <MemberRow
              key={member.id}
              member={member}
              isSelf={member.id === actor.id}
              editable={isAdmin}
              linkBase={linkBase}
            />
          ))}
        </ul>
      </Card>
      {isAdmin && (
        <Invitations invitations={await session.invitations()} linkBase={linkBase} host={address.host} />
      )}
      <Projects projects={await session.projects()} editable={isAdmin} />
    </SettingsPage>
  );
}
