"use client";

import type { GivenCheck } from "@crosscheck/core/suites/fill-check";
import type { InferRequestType } from "hono/client";
import type { ReactNode } from "react";
import {
  BudgetFields,
  type BudgetForm,
  budgetLabels,
  budgetOf,
  emptyBudget,
} from "@/features/costs/budget-fields";
import type { JudgingPicks } from "@/features/judges/use-judging";
import { ProducerFields, type ProducerForm, producerSettingsIn } from "@/features/new-run/producer-fields";
import { noSettings, SettingFields, type SettingsForm, settingsOf } from "@/features/new-run/setting-fields";
import { api, send } from "@/host/api";
import { type FormState, useForm } from "@/host/use-form";
import { InputField } from "@/ui/field";
import { Form, FormError, Submit } from "@/ui/form";

export type BatchRequest = InferRequestType<typeof api.v1.batches.$post>["json"];

export interface BatchValues {
  name: string;
  suite: string;
  producers: string[];
  /** The ids of the variants that are not to be run. */
  leftOut: string[];
  repeats: string;
  asIs: boolean;
  /** Empty for the suite's own. */
  project: string;
  /** Whether stored drafts are judged again, and not verified again under `checks`. */
  judged: boolean;
  checks: GivenCheck[];
  judging: JudgingPicks;
  settings: SettingsForm;
  producerSettings: ProducerForm;
  budget: BudgetForm;
}

const blank: BatchValues = {
  name: "",
  suite: "",
  producers: [],
  leftOut: [],
  repeats: "1",
  asIs: false,
  project: "",
  judged: false,
  checks: [],
  judging: {},
  settings: noSettings,
  producerSettings: {},
  budget: emptyBudget,
};

export function useBatchForm(
  keep: string,
  start: Partial<BatchValues>,
  request: () => BatchRequest,
): FormState<BatchValues> {
  return useForm({
    initial: { ...blank, ...start },
    keep,
    send: ({ name }) => send(api.v1.batches.$post({ json: { ...request(), name } })),
    goTo: ({ id }) => `/batches/${id}`,
  });
}

/** For the request of a batch that calls a model. */
export function limitsOf({ settings, producerSettings, budget }: BatchValues): Partial<BatchRequest> {
  return { ...settingsOf(settings), ...producerSettingsIn(producerSettings), budget: budgetOf(budget) };
}

interface BatchFormProps {
  form: FormState<BatchValues>;
  /** While the fields in `children` cannot start a batch. */
  disabled?: boolean;
  /** No producer is called, so its settings are left out. */
  verifying: boolean;
  /** False when no model is called at all. */
  spends: boolean;
  defaultName: string;
  action: string;
  /** What pressing the button will do. */
  summary: string;
  children: ReactNode;
}

/** What both ways of starting a batch share: a name, limits, a budget and the button. */
export function BatchForm(props: BatchFormProps): ReactNode {
  const { form, disabled, verifying, spends, defaultName, action, summary, children } = props;
  return (
    <Form form={form} className="max-w-3xl space-y-4">
      <div className="space-y-4 rounded-lg border bg-surface p-4">
        {children}
        <InputField
          label="Name"
          hint="Say what you changed, to tell this batch from the others later."
          maxLength={200}
          placeholder={defaultName}
          {...form.field("name")}
        />
        {spends && <BudgetFields form={form} />}
        {!verifying && <ProducerFields form={form} />}
        {spends && <SettingFields verifying={verifying} form={form} />}
      </div>
      <div className="action-bar">
        <FormError form={form} labels={budgetLabels} />
        <div className="flex flex-wrap items-center gap-3">
          <Submit form={form} disabled={disabled}>
            {action}
          </Submit>
          <span aria-live="polite" className="text-sm text-muted tabular-nums">
            {form.busy ? "Queuing the runs" : summary}
          </span>
        </div>
      </div>
    </Form>
  );
}
