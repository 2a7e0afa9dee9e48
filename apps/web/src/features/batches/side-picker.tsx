"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { type Query, withQuery } from "@/host/query";
import { Link } from "@/ui/link";

interface SidePickerProps {
  label: string;
  /** The parameters of the address that it sets. */
  batchField: string;
  producerField: string;
  variantField: string;
  choices: { id: string; name: string; createdAt: string; producers: string[]; variants: string[] }[];
  query: Query;
}

export function SidePicker({
  label,
  batchField,
  producerField,
  variantField,
  choices,
  query,
}: SidePickerProps): ReactNode {
  const router = useRouter();
  // The server does not know the viewer's time zone.
  const [timeZone, setTimeZone] = useState<string | undefined>("UTC");
  useEffect(() => setTimeZone(undefined), []);
  const when = new Intl.DateTimeFormat("en", {
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
    timeZone,
  });
  const chosen = choices.find(({ id }) => id === query[batchField]);
  const { baseline, baselineProducer, baselineVariant, candidate, producer, variant } = query;
  const change = (changes: Query): void =>
    router.push(
      withQuery("/batches/compare", {
        baseline,
        baselineProducer,
        baselineVariant,
        candidate,
        producer,
        variant,
        ...changes,
      }),
    );
  const parts = [
    { noun: "producer", field: producerField, ids: chosen?.producers },
    { noun: "variant", field: variantField, ids: chosen?.variants },
  ];
  return (
    <div className="min-w-0 space-y-1.5">
      <p className="flex justify-between text-sm">
        <span className="font-medium">{label}</span>
        {chosen && (
          <Link href={`/batches/${chosen.id}`} className="link">
            Open the {label.toLowerCase()}
          </Link>
        )}
      </p>
      <select
        aria-label={label}
        className="control"
        value={chosen?.id ?? ""}
        onChange={({ target }) =>
          change({ [batchField]: target.value, [producerField]: undefined, [variantField]: undefined })
        }
      >
        <option value="">Choose a batch</option>
        {choices.map(({ id, name, createdAt, producers }) => (
          <option key={id} value={id} suppressHydrationWarning>
            {[
              name,
              producers.length > 1 ? `${producers.length} producers` : producers[0],
              when.format(new Date(createdAt)),
            ]
              .filter(Boolean)
              .join(" · ")}
          </option>
        ))}
      </select>
      {parts.map(
        ({ noun, field, ids = [] }) =>
          ids.length > 1 && (
            <select
              key={noun}
              aria-label={`${label}'s ${noun}`}
              className="control"
              value={query[field] ?? ""}
              onChange={({ target }) => change({ [field]: target.value })}
            >
              <option value="">Each {noun} apart</option>
              {ids.map((id) => (
                <option key={id} value={id}>
                  {id}
                </option>
              ))}
            </select>
          ),
      )}
    </div>
  );
}
