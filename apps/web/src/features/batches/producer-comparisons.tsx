import { pairName } from "@crosscheck/core/batches/pair-producers";
import type { ComparisonView } from "@crosscheck/server/batches/comparison-view";
import type { ReactNode } from "react";
import { type Query, withQuery } from "@/host/query";
import { Card } from "@/ui/card";
import { Link } from "@/ui/link";

export function ProducerComparisons({
  producers,
  query,
}: Pick<ComparisonView, "producers"> & { query: Query }): ReactNode {
  const { baseline, candidate } = query;
  return (
    <Card title="Each producer" aside="The one that fared worst is shown below">
      <ul className="divide-y text-sm">
        {producers.map(({ producer, baselineProducer, sentence, passRate }) => {
          const name = pairName({ producer, baselineProducer });
          return (
            <li key={name} className="px-4 py-2.5">
              {producer && baselineProducer ? (
                <Link
                  href={withQuery("/batches/compare", { baseline, baselineProducer, candidate, producer })}
                  className="link"
                >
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
