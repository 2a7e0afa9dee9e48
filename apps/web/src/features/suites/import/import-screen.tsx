import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { readQuery, type ScreenProps } from "@/host/query";
import { requireSession } from "@/host/session";
import { EmptyState } from "@/ui/empty-state";
import { Page } from "@/ui/page";
import { ImportForm } from "./import-form";

export async function ImportScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const query = await readQuery(props);
  const suite = query.suite ? await session.suite(query.suite) : null;
  if (query.suite && !suite) notFound();
  return (
    <Page
      parent={
        suite ? { href: `/suites/${suite.id}`, label: suite.name } : { href: "/suites", label: "Suites" }
      }
      title="Import cases"
    >
      {session.actor.role === "viewer" ? (
        <EmptyState
          title="Importing is for members"
          text="As a viewer you can read and export suites. Ask an admin for the member role."
        />
      ) : (
        <ImportForm into={suite} readers={await session.variableReaders()} />
      )}
    </Page>
  );
}
