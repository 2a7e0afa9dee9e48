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
  choices: { id: string; name: string; createdAt: string; producers: string[] }[];
  query: Query;
}

export function SidePicker({ label, batchField, producerField, choices, query }: SidePickerProps): ReactNode {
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
  const { baseline, baselineProducer, candidate, producer } = query;
  const change = (changes: Query): void =>
    router.push(
      withQuery("/batches/compare", { baseline, baselineProducer, candidate, producer, ...changes }),
    );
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
        onChange={({ target }) => change({ [batchField]: target.value, [producerField]: undefined })}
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
      {chosen && chosen.producers.length > 1 && (
        <select
          aria-label={`${label}'s producer`}
          className="control"
          value={query[producerField] ?? ""}
          onChange={({ target }) => change({ [producerField]: target.value })}
        >
          <option value="">Each producer apart</option>
          {chosen.producers.map((id) => (
            <option key={id}>{id}</option>
          ))}
        </select>
      )}
    </div>
  );
}
