import { columnKey, columnName } from "@crosscheck/core/batches/column";
import { confusionTable } from "@crosscheck/core/batches/confusion";
import { formatNumber } from "@crosscheck/core/text/format";
import type { Batch } from "@crosscheck/server/batches/get-batch";
import clsx from "clsx";
import type { ReactNode } from "react";
import { type Query, withQuery } from "@/host/query";
import { Card } from "@/ui/card";
import { FigureTable } from "@/ui/data-table";
import { Link } from "@/ui/link";
import { ColumnName } from "./column-name";

/** A confusion matrix for each column of a batch of labels. Each count filters the cases below. */
export function ConfusionCards({ batch, query }: { batch: Batch; query: Query }): ReactNode {
  const shown = batch.producers.flatMap(({ confusion, producer, variant }) =>
    confusion ? { column: { producer, variant }, ...confusionTable(confusion) } : [],
  );
  if (shown.length === 0) return null;
  return (
    <div
      className={clsx(
        "grid grid-cols-1 items-start gap-4",
        shown.every(({ columns }) => columns.length <= 6) && "lg:grid-cols-2",
      )}
    >
      {shown.map(({ column, columns, rows }) => (
        <Card key={columnKey(column)} title="Confusion matrix" aside={<ColumnName {...column} />}>
          <FigureTable
            label={`Confusion matrix of ${columnName(column)}`}
            headings={["Expected ↓ Given →", ...columns.map((label) => label ?? "(unclear)")]}
          >
            {rows.map(({ expected, runs }) => (
              <tr key={expected}>
                <td className="font-medium">{expected}</td>
                {columns.map((given, index) => {
                  const count = runs[index] ?? 0;
                  const filter = {
                    expected,
                    given: given ?? undefined,
                    model: column.producer ?? undefined,
                    variant: column.variant ?? undefined,
                  };
                  const current = Object.entries(filter).every(([name, value]) => query[name] === value);
                  return (
                    <td
                      key={given}
                      className={count === 0 ? "text-muted" : given === expected ? "text-good" : "text-bad"}
                    >
                      {count === 0 ? (
                        0
                      ) : (
                        <Link
                          href={`${withQuery(`/batches/${batch.id}`, current ? {} : filter)}#cases`}
                          aria-current={current || undefined}
                          aria-label={`${count} expected ${expected} and gave ${given ?? "no clear label"}`}
                          className="-mx-2 rounded-sm px-2 py-1 font-medium hover:bg-sunken aria-[current]:bg-accent-soft"
                        >
                          {formatNumber(count)}
                        </Link>
                      )}
                    </td>
                  );
                })}
              </tr>
            ))}
          </FigureTable>
        </Card>
      ))}
    </div>
  );
}
