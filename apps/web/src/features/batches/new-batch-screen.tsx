import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { WorkerWarning } from "@/features/shell/worker-warning";
import { readQuery, type ScreenProps } from "@/host/query";
import { requireSession } from "@/host/session";
import { ButtonLink } from "@/ui/button";
import { EmptyState } from "@/ui/empty-state";
import { Page } from "@/ui/page";
import { CheckAgainForm } from "./check-again-form";
import { SuiteBatchForm } from "./suite-batch-form";

const parent = { href: "/batches", label: "Batches" };

export async function NewBatchScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const query = await readQuery(props);
  if (session.actor.role === "viewer") {
    return (
      <Page parent={parent} title="New batch">
        <EmptyState title="Viewers cannot start batches" text="Ask an admin for the member role." />
      </Page>
    );
  }
  const source = query.source ? ((await session.batch(query.source)) ?? notFound()) : null;
  const wanted = source ? source.suite?.id : query.suite;
  const chosen = wanted
    ? ((await session.suite(wanted, Number(query.version) || undefined)) ?? notFound())
    : null;
  const page = await session.suites({ limit: 500 });
  const others = typeof page === "string" ? [] : page.items.filter(({ id }) => id !== chosen?.id);
  const suites = chosen ? [chosen, ...others] : others;
  if (source) {
    return (
      <Page parent={{ href: `/batches/${source.id}`, label: source.name }} title="Check stored drafts again">
        <WorkerWarning />
        <CheckAgainForm
          verifiers={session.verifiers()}
          source={source}
          suites={suites}
          models={(await session.models()).models}
        />
      </Page>
    );
  }
  if (!suites[0]) {
    return (
      <Page parent={parent} title="New batch">
        <EmptyState title="A batch needs a suite" text="Import a spreadsheet of tasks, or write a few cases.">
          <ButtonLink href="/suites">Go to the suites</ButtonLink>
        </EmptyState>
      </Page>
    );
  }
  const earlier = await session.batches({ suite: suites[0].id, limit: 10 });
  const last = typeof earlier === "string" ? undefined : earlier.items.find((batch) => !batch.source);
  return (
    <Page parent={parent} title="New batch">
      <WorkerWarning />
      <SuiteBatchForm
        suites={suites}
        modelList={await session.models()}
        projects={await session.projects()}
        last={
          last
            ? {
                producers: [...new Set(last.producers.flatMap(({ producer }) => producer ?? []))],
                repeats: String(last.repeats),
                asIs: last.asIs,
                judging: { judges: last.judge?.split(" + ") ?? [] },
              }
            : {}
        }
      />
    </Page>
  );
}
