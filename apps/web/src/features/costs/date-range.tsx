"use client";

import { usePathname } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { type Query, withQuery } from "@/host/query";
import { useForm } from "@/host/use-form";
import { Button } from "@/ui/button";
import { Form } from "@/ui/form";

/** A form, since a date that is half typed is a date too. */
export function DateRange({
  from = "",
  to = "",
  query,
}: {
  from?: string;
  to?: string;
  query: Query;
}): ReactNode {
  const path = usePathname();
  const form = useForm({
    initial: { from, to },
    send: async (days) => withQuery(path, { ...query, days: undefined, cursor: undefined, ...days }),
    goTo: (address) => address,
  });
  // Days that were typed and not sent would misname a period that was picked since.
  useEffect(() => {
    if (form.opened.from !== from || form.opened.to !== to) form.discard();
  });
  const day = (name: "from" | "to", label: string): ReactNode => (
    <input
      type="date"
      {...form.field(name)}
      aria-label={label}
      min={(name === "to" && form.values.from) || "2000-01-01"}
      max="2099-12-31"
      className="control w-33 text-sm"
    />
  );
  return (
    <Form form={form} className="flex items-center gap-1.5 text-sm">
      {day("from", "First day")}
      <span className="text-muted">to</span>
      {day("to", "Last day")}
      <Button type="submit">Show</Button>
    </Form>
  );
}
