import type { Budget } from "@crosscheck/core/ledger/budget";
import type { ReactNode } from "react";
import type { HasFields } from "@/host/use-form";
import { InputField } from "@/ui/field";

/** A budget as it is typed. */
export interface BudgetForm {
  usd: string;
  tokens: string;
}

export const emptyBudget: BudgetForm = { usd: "", tokens: "" };

const labels = { usd: "Budget in dollars", tokens: "Budget in tokens" };

export const budgetLabels: [string, string][] = [
  ["budget.usd", labels.usd],
  ["budget.tokens", labels.tokens],
];

export function budgetForm(budget: Budget | null | undefined): BudgetForm {
  return { usd: budget?.usd ?? "", tokens: budget?.tokens?.toString() ?? "" };
}

/** For a request. Null when both fields are empty. The server says what is wrong with anything else. */
export function budgetOf({ usd, tokens }: BudgetForm): Budget | null {
  const budget = {
    ...(usd.trim() !== "" && { usd: usd.trim().replace(/^\$\s*/, "") }),
    ...(tokens.trim() !== "" && { tokens: Number(tokens) }),
  };
  return Object.keys(budget).length > 0 ? budget : null;
}

export function BudgetFields({ form }: { form: HasFields<"budget.usd" | "budget.tokens"> }): ReactNode {
  return (
    <div className="grid grid-cols-2 gap-3">
      <InputField
        label={labels.usd}
        hint="Needs a price for each model"
        inputMode="decimal"
        placeholder="No limit"
        {...form.field("budget.usd")}
      />
      <InputField
        label={labels.tokens}
        hint="Input and output together"
        type="number"
        min={0}
        placeholder="No limit"
        {...form.field("budget.tokens")}
      />
    </div>
  );
}
