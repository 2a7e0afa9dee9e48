"use client";

import type { Budget } from "@crosscheck/core/ledger/budget";
import type { ReactNode } from "react";
import { useForm } from "@/host/use-form";
import { Dialog } from "@/ui/dialog";
import { Form, FormError, Submit } from "@/ui/form";
import { BudgetFields, budgetForm, budgetLabels, budgetOf } from "./budget-fields";

interface BudgetDialogProps {
  title: string;
  text: string;
  action: string;
  budget: Budget | null;
  save(budget: Budget | null): Promise<unknown>;
  onClose(): void;
}

export function BudgetDialog({ title, text, action, budget, save, onClose }: BudgetDialogProps): ReactNode {
  const form = useForm({
    initial: { budget: budgetForm(budget) },
    send: (values) => save(budgetOf(values.budget)),
    after: onClose,
  });
  return (
    <Dialog title={title} text={text} onClose={onClose}>
      <Form form={form} className="space-y-4">
        <BudgetFields form={form} />
        <FormError form={form} labels={budgetLabels} />
        <Submit form={form}>{action}</Submit>
      </Form>
    </Dialog>
  );
}
