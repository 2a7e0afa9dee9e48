"use client";

import type { LiveSettings } from "@crosscheck/server/live/live-settings";
import { type ReactNode, useId } from "react";
import { BudgetFields, budgetForm, budgetLabels, budgetOf } from "@/features/costs/budget-fields";
import { api, send } from "@/host/api";
import { useForm } from "@/host/use-form";
import { Card } from "@/ui/card";
import { InputField } from "@/ui/field";
import { Form, FormError, Submit } from "@/ui/form";

export function LiveSettingsCard({
  settings,
  models,
}: {
  settings: LiveSettings;
  models: string[];
}): ReactNode {
  const { project, retentionDays, sample, sampleSpending } = settings;
  const listId = useId();
  const form = useForm({
    initial: {
      retentionDays: String(retentionDays),
      percent: String(sample?.percent ?? 0),
      judge: sample?.judge ?? "",
      budget: budgetForm(sample?.budget),
    },
    async send({ judge, ...values }) {
      const [percent, budget] = [Number(values.percent), budgetOf(values.budget)];
      if (percent > 0 && !budget)
        throw new Error("A sample needs a monthly budget, in dollars or in tokens.");
      const json = {
        retentionDays: Number(values.retentionDays),
        sample: percent > 0 && budget ? { percent, judge, budget } : null,
      };
      return send(api.v1.projects[":id"].live.$put({ param: { id: project.id }, json }));
    },
  });
  const used = sampleSpending && `${Math.round(sampleSpending.share * 100)}% of the sample's budget used`;
  return (
    <Card title={project.name} aside={used}>
      <Form form={form} className="max-w-2xl space-y-4 p-4 text-sm">
        <div className="grid gap-4 sm:grid-cols-2">
          <InputField
            label="Days to keep text"
            hint="Then prompts and answers are erased for good, and failures that nobody has worked on leave the queue. Costs and verdicts stay."
            {...{ type: "number", required: true, min: 0, max: 3650 }}
            {...form.field("retentionDays")}
          />
          <InputField
            label="Percent to judge"
            hint="Of the answers in which no check failed. At 0, no model is called."
            {...{ type: "number", required: true, min: 0, max: 100, step: "any" }}
            {...form.field("percent")}
          />
        </div>
        {Number(form.values.percent) > 0 && (
          <>
            <InputField
              label="Judge"
              hint="It is sent the sampled prompts and answers. Its budget, below, is for each month."
              required
              list={listId}
              {...form.field("judge")}
            />
            <datalist id={listId}>
              {models.map((id) => (
                <option key={id} value={id} />
              ))}
            </datalist>
            <BudgetFields form={form} />
          </>
        )}
        <FormError form={form} labels={budgetLabels} />
        <Submit form={form} variant="plain" disabled={!form.changed}>
          Save
        </Submit>
      </Form>
    </Card>
  );
}
