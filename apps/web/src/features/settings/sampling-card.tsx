"use client";

import type { ReactNode } from "react";
import { api, send } from "@/host/api";
import { useForm } from "@/host/use-form";
import { Card } from "@/ui/card";
import { InputField } from "@/ui/field";
import { Form, FormError, Submit } from "@/ui/form";

export function SamplingCard({ percent }: { percent: number }): ReactNode {
  const form = useForm({
    initial: { percent: String(percent) },
    send: (values) => send(api.internal.review.sampling.$put({ json: { percent: Number(values.percent) } })),
  });
  return (
    <Card title="Blind review" aside={`${percent}% of passes and of failures`}>
      <Form form={form} className="space-y-3 p-4 text-sm">
        <p className="max-w-2xl text-muted">
          A false pass is never seen unless someone looks at passes. This share of them enters the queue at
          random, with the verdict hidden. The same share of failures is hidden too, so that a reviewer cannot
          tell which is which.
        </p>
        <div className="flex items-end gap-2">
          <InputField
            label="Share in percent"
            className="w-32"
            type="number"
            required
            min={0}
            max={100}
            step="any"
            {...form.field("percent")}
          />
          <Submit form={form} variant="plain" disabled={!form.changed}>
            Save
          </Submit>
        </div>
        <FormError form={form} />
      </Form>
    </Card>
  );
}
