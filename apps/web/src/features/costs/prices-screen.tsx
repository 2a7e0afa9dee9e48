import { formatPrice } from "@crosscheck/core/ledger/format-price";
import { plural } from "@crosscheck/core/text/format";
import type { PriceChange } from "@crosscheck/server/ledger/list-prices";
import type { ReactNode } from "react";
import { api } from "@/host/api";
import { withQuery } from "@/host/query";
import { requireSession } from "@/host/session";
import { Card, CardNote } from "@/ui/card";
import { DataTable } from "@/ui/data-table";
import { Link } from "@/ui/link";
import { ModelName } from "@/ui/model-name";
import { RequestButton } from "@/ui/request-button";
import { Tag } from "@/ui/status";
import { CostsPage } from "./costs-page";
import { PriceEarlier } from "./price-earlier";
import { SetPrice } from "./set-price";
import { viewerZone } from "./viewer-zone";

const changeText = ({ price }: PriceChange): string => (price ? formatPrice(price) : "Our price removed");

export async function PricesScreen(): Promise<ReactNode> {
  const session = await requireSession();
  const [{ models, changes }, { timeZone, teller }] = await Promise.all([session.prices(), viewerZone({})]);
  const dates = new Intl.DateTimeFormat("en", { timeZone, dateStyle: "medium" });
  const admin = session.actor.role === "admin";
  return (
    <CostsPage tab="Prices">
      {teller}
      <Card title="Prices in force" aside="Dollars per million tokens. A change never alters a booked call">
        {models.length === 0 && (
          <CardNote>A model appears here once it is installed or has been called.</CardNote>
        )}
        <ul className="divide-y">
          {models.map(({ model, price, own, unpricedCalls, coming }) => (
            <li
              key={model}
              className="flex min-h-13 flex-wrap items-center gap-x-4 gap-y-1.5 px-4 py-2 text-sm"
            >
              <div className="min-w-32 flex-1 max-sm:basis-full">
                <ModelName id={model} />
                {unpricedCalls > 0 && (
                  <Link
                    href={withQuery("/costs/calls", { model, pricing: "unpriced" })}
                    className="link block w-fit text-xs"
                  >
                    {plural(unpricedCalls, "unpriced call")}
                  </Link>
                )}
              </div>
              <div className="tabular-nums max-sm:flex-1 max-sm:basis-40 sm:text-right">
                <span className={price ? undefined : "text-muted"}>{formatPrice(price)}</span>{" "}
                {price && !own && <Tag>list price</Tag>}
                {coming && (
                  <p className="text-xs text-muted">
                    From {dates.format(new Date(coming.from))}: {changeText(coming)}
                  </p>
                )}
              </div>
              {admin && coming && (
                <RequestButton
                  method="DELETE"
                  path={api.internal.prices[":id"].$path({ param: { id: String(coming.id) } })}
                >
                  Cancel the change<span className="sr-only"> of {model}</span>
                </RequestButton>
              )}
              {admin && price && unpricedCalls > 0 && <PriceEarlier model={model} price={price} />}
              {admin && <SetPrice model={model} price={price} hasUnpricedCalls={unpricedCalls > 0} />}
            </li>
          ))}
        </ul>
      </Card>
      <Card title="Changes">
        {changes.length === 0 ? (
          <CardNote>
            Nobody has set a price. Hosted models have their list prices, and local ones are unpriced.
          </CardNote>
        ) : (
          <DataTable
            label="Changes of price"
            headings={["From", "Model", "Price", "Set by"]}
            className="whitespace-nowrap"
          >
            {changes.map((change) => (
              <tr key={change.id}>
                <td>{dates.format(new Date(change.from))}</td>
                <td>
                  <ModelName id={change.model} />
                </td>
                <td>{changeText(change)}</td>
                <td>{change.setBy}</td>
              </tr>
            ))}
          </DataTable>
        )}
      </Card>
    </CostsPage>
  );
}
