import { baselineColumn, pairName } from "@crosscheck/core/batches/pair-columns";
import type { ComparisonView } from "@crosscheck/server/batches/comparison-view";
import type { Batch } from "@crosscheck/server/batches/get-batch";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { type Query, readQuery, type ScreenProps } from "@/host/query";
import { requireSession } from "@/host/session";
import { AutoRefresh } from "@/ui/auto-refresh";
import { ButtonLink } from "@/ui/button";
import { Card } from "@/ui/card";
import { EmptyState } from "@/ui/empty-state";
import { Link } from "@/ui/link";
import { Notice } from "@/ui/notice";
import { Page } from "@/ui/page";
import { refreshSeconds } from "./batch-status";
import { ChangedCases } from "./changed-cases";
import { compareLink } from "./compare-link";
import { ComparisonCard } from "./comparison-card";
import { RefereeCard } from "./referee-card";
import { SideBySide } from "./side-by-side";
import { SidePicker } from "./side-picker";

export async function CompareScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const query = await readQuery(props);
  const find = async (id?: string): Promise<Batch | null> =>
    id ? ((await session.batch(id)) ?? notFound()) : null;
  const [baseline, candidate, recent] = await Promise.all([
    find(query.baseline),
    find(query.candidate),
    session.batches({ limit: 50 }),
  ]);
  const offered = [
    ...(typeof recent === "string" ? [] : recent.items),
    baseline ?? [],
    candidate ?? [],
  ].flat();
  const choices = [...new Map(offered.map((batch) => [batch.id, batch])).values()].map(
    ({ id, name, suite, asIs, createdAt, producers }) => ({
      id,
      name: [name, suite && ` v${suite.version}`, asIs && ", as is"].filter(Boolean).join(""),
      createdAt,
      producers: [...new Set(producers.flatMap(({ producer }) => producer ?? []))],
      variants: [...new Set(producers.flatMap(({ variant }) => variant ?? []))],
    }),
  );
  if (choices.length === 0) {
    return (
      <Page parent={{ href: "/batches", label: "Batches" }} title="Compare">
        <EmptyState title="There is nothing to compare yet" text="Run a suite twice, or once on two models.">
          <ButtonLink href="/suites">Go to the suites</ButtonLink>
        </EmptyState>
      </Page>
    );
  }
  return (
    <Page parent={{ href: "/batches", label: "Batches" }} title="Compare">
      <div className="grid gap-3 md:grid-cols-2">
        <SidePicker
          label="Baseline"
          batchField="baseline"
          producerField="baselineProducer"
          variantField="baselineVariant"
          {...{ choices, query }}
        />
        <SidePicker
          label="Candidate"
          batchField="candidate"
          producerField="producer"
          variantField="variant"
          {...{ choices, query }}
        />
      </div>
      {baseline && candidate ? (
        <Compared baseline={baseline} candidate={candidate} query={query} />
      ) : (
        <EmptyState
          title={`Choose a ${baseline ? "candidate" : "baseline"}`}
          text="Cases are paired by their ids, and across suites by their tasks too. To compare two models or variants of one batch, choose it on both sides."
        />
      )}
    </Page>
  );
}

async function Compared({
  baseline,
  candidate,
  query,
}: {
  baseline: Batch;
  candidate: Batch;
  query: Query;
}): Promise<ReactNode> {
  const session = await requireSession();
  const view = (await session.comparison(query)) ?? notFound();
  if (typeof view === "string") return <Notice tone="warning">{view}</Notice>;
  const [before, after] = [baseline.suite, candidate.suite];
  return (
    <>
      {view.pending + (view.referee?.pending ?? 0) > 0 && (
        <AutoRefresh seconds={refreshSeconds(baseline.size + candidate.size)} />
      )}
      {view.producers.length > 1 && <ProducerComparisons producers={view.producers} query={query} />}
      <ComparisonCard
        view={view}
        query={query}
        versions={
          before && after && before.id === after.id && before.version !== after.version
            ? [before.version, after.version]
            : null
        }
      />
      <RefereeCard view={view} query={query} batches={[baseline, candidate]} />
      <ChangedCases view={view} query={query} />
      {view.selected && <SideBySide compared={view.selected} />}
    </>
  );
}

function ProducerComparisons({
  producers,
  query,
}: Pick<ComparisonView, "producers"> & { query: Query }): ReactNode {
  const { baseline, candidate } = query;
  return (
    <Card
      title={producers.some(({ variant }) => variant) ? "Each variant and producer" : "Each producer"}
      aside="The one that fared worst is shown below"
    >
      <ul className="divide-y text-sm">
        {producers.map((pair) => {
          const { producer, baselineProducer, sentence, passRate } = pair;
          const name = pairName(pair);
          return (
            <li key={name} className="px-4 py-2.5">
              {producer && baselineProducer ? (
                <Link href={compareLink(baseline, baselineColumn(pair), candidate, pair)} className="link">
                  {name}
                </Link>
              ) : (
                name
              )}
              <p className={passRate?.direction === "worse" ? "text-bad" : "text-muted"}>{sentence}</p>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
