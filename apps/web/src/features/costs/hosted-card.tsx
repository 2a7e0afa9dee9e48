import { formatPrice } from "@crosscheck/core/ledger/format-price";
import { formatDollars, formatTokenTotals } from "@crosscheck/core/ledger/format-usage";
import type { CostReport } from "@crosscheck/server/ledger/cost-report-schema";
import type { ReactNode } from "react";
import type { Query } from "@/host/query";
import { requireSession } from "@/host/session";
import { Card, CardNote } from "@/ui/card";
import { FigureTable } from "@/ui/data-table";
import { FilterSelect } from "@/ui/filter-select";
import { Link } from "@/ui/link";
import { ModelName } from "@/ui/model-name";
import { figureOf } from "./measure";
import type { CallsLink } from "./report-props";

interface HostedCardProps {
  hosted: CostReport["hosted"];
  query: Query;
  link: CallsLink;
}

export async function HostedCard({ hosted, query, link }: HostedCardProps): Promise<ReactNode> {
  const options = (await (await requireSession()).hostedModels()).map((id) => ({ id, name: id }));
  return (
    <Card
      title="Local tokens at a hosted model's price"
      aside={
        <FilterSelect
          label="Hosted model"
          name="hosted"
          all="Choose a hosted model"
          options={options}
          query={query}
          inPlace
        />
      }
    >
      {!hosted && (
        <CardNote>
          Choose a hosted model to see roughly what the local models' tokens would have cost there.
        </CardNote>
      )}
      {hosted?.models.length === 0 && <CardNote>No local model was called in this period.</CardNote>}
      {hosted && hosted.models.length > 0 && (
        <>
          <FigureTable
            label="Approximate costs"
            headings={["Local model", "Tokens", "Booked", "Hosted, approximately"]}
          >
            {hosted.models.map(({ model, usage, approximateUsd }) => (
              <tr key={model}>
                <td className="min-w-48">
                  <ModelName id={model} />
                </td>
                <td>
                  <Link href={link({ model })} className="link">
                    {formatTokenTotals(usage)}
                  </Link>
                </td>
                <td>{figureOf(usage, "cost")}</td>
                <td className="font-medium">
                  {approximateUsd === null ? "Unknown" : `≈ ${formatDollars(approximateUsd)}`}
                </td>
              </tr>
            ))}
          </FigureTable>
          <p className="border-t px-4 py-3 text-sm text-muted">
            <strong className="font-medium text-ink">
              {hosted.approximateUsd === null
                ? "No count was reported to price"
                : `An approximation: about ${formatDollars(hosted.approximateUsd)} in all`}
            </strong>
            , at {formatPrice(hosted.price)} per million tokens. {hosted.model} would count the same text
            differently, answer at another length and may cache.
          </p>
        </>
      )}
    </Card>
  );
}
