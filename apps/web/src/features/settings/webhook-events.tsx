import type { WebhookEvents } from "@crosscheck/server/webhooks/webhook";
import type { ReactNode } from "react";
import { api, send } from "@/host/api";
import { useForm } from "@/host/use-form";
import { Checkbox } from "@/ui/checkbox";
import { InputField } from "@/ui/field";
import { Form, FormError, Submit } from "@/ui/form";

export function WebhookEventsForm({ events }: { events: WebhookEvents }): ReactNode {
  const { runs, failureRise, budgetPercents } = events;
  const form = useForm({
    initial: {
      runs,
      rise: failureRise !== null,
      points: String(failureRise?.points ?? 10),
      leastRuns: String(failureRise?.leastRuns ?? 20),
      budget: budgetPercents.length > 0,
      percents: budgetPercents.join(", ") || "80, 95",
    },
    send: ({ runs, rise, points, leastRuns, budget, percents }) =>
      send(
        api.internal.webhook.events.$put({
          json: {
            runs,
            failureRise: rise ? { points: Number(points), leastRuns: Number(leastRuns) } : null,
            budgetPercents: budget
              ? percents
                  .split(/[\s,%]+/)
                  .filter(Boolean)
                  .map(Number)
              : [],
          },
        }),
      ),
  });
  const number = { type: "number", required: true, min: 1, className: "w-44" };
  return (
    <Form form={form} aria-label="What is posted" className="space-y-3 border-t p-4 text-sm">
      <Checkbox {...form.check("runs")} hint="With the start of its task, its reason and a link.">
        Each failed or inconclusive run
      </Checkbox>
      <Checkbox
        {...form.check("rise")}
        hint="A project's last hour against the week before, where chance does not explain it. Once, until the rate is back."
      >
        A rise in live traffic's failure rate
      </Checkbox>
      {form.values.rise && (
        <div className="flex flex-wrap gap-3 pl-6">
          <InputField label="Rise, in percentage points" {...number} max={100} {...form.field("points")} />
          <InputField label="Fewest runs" {...number} {...form.field("leastRuns")} />
        </div>
      )}
      <Checkbox {...form.check("budget")} hint="Once for each threshold and month.">
        A project's budget reaching a threshold
      </Checkbox>
      {form.values.budget && (
        <InputField
          label="Thresholds, in percent"
          className="ml-6 w-44"
          required
          {...form.field("percents")}
        />
      )}
      <FormError form={form} />
      <Submit form={form} variant="plain" disabled={!form.changed}>
        Save what is posted
      </Submit>
    </Form>
  );
}
