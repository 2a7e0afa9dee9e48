import { plural } from "@crosscheck/core/text/format";
import type { CostGroup } from "@crosscheck/server/ledger/cost-report-schema";
import type { ReactNode } from "react";
import { requireSession } from "@/host/session";
import { Card } from "@/ui/card";
import { Link } from "@/ui/link";
import { ModelName } from "@/ui/model-name";
import { PriceEarlier } from "./price-earlier";
import type { CallsLink } from "./report-props";
import { SetPrice } from "./set-price";

const shown = 5;

export async function UnpricedCard({
  models,
  link,
}: {
  models: CostGroup[];
  link: CallsLink;
}): Promise<ReactNode> {
  const unpriced = models
    .filter(({ usage }) => usage.unpricedCalls > 0)
    .sort((a, b) => b.usage.unpricedCalls - a.usage.unpricedCalls)
    .slice(0, shown);
  if (unpriced.length === 0) return null;
  const { actor, pricesOf } = await requireSession();
  const prices = await pricesOf(unpriced.map(({ id }) => id));
  const admin = actor.role === "admin";
  return (
    <Card
      title="Unpriced calls"
      aside={`${admin ? "Price a model" : "An admin can price a model"} per token, per hour of machine time, or as free`}
    >
      <ul className="divide-y">
        {unpriced.map(({ id, usage }, index) => {
          const price = prices[index];
          return (
            <li key={id} className="flex min-h-11 flex-wrap items-center gap-x-4 gap-y-1 px-4 py-1.5 text-sm">
              <ModelName id={id} />
              <Link href={link({ model: id, pricing: "unpriced" })} className="link mr-auto">
                {plural(usage.unpricedCalls, "call")}
                {price && " from before it had a price"}
              </Link>
              {admin &&
                (price ? (
                  <PriceEarlier model={id} price={price} />
                ) : (
                  <SetPrice model={id} price={null} hasUnpricedCalls />
                ))}
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
