"use client";

import { freePrice, isFree, type Price } from "@crosscheck/core/ledger/price";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api, send } from "@/host/api";
import { useForm } from "@/host/use-form";
import { Button } from "@/ui/button";
import { Checkbox } from "@/ui/checkbox";
import { Dialog, DialogButton } from "@/ui/dialog";
import { InputField } from "@/ui/field";
import { Form, FormError, Submit } from "@/ui/form";
import { Segments } from "@/ui/segments";

const kinds = {
  tokens: {
    label: "Per token",
    text: "In dollars per million tokens.",
    fields: [
      { name: "inputPerMillion", label: "Input price", required: true },
      { name: "outputPerMillion", label: "Output price", required: true },
      { name: "cachedPerMillion", label: "Cache read price", required: false },
      { name: "cacheWritePerMillion", label: "Cache write price", required: false },
    ],
  },
  hours: {
    label: "Per hour",
    text: "In dollars per hour of machine time. Each call is charged for as long as it takes.",
    fields: [{ name: "perHour", label: "Price per hour", required: true }],
  },
  free: { label: "Free", text: "Its calls cost $0, and no budget in dollars stops them.", fields: [] },
};

type Kind = keyof typeof kinds;

function kindOf(price: Price | null): Kind {
  if (isFree(price)) return "free";
  return price && "perHour" in price ? "hours" : "tokens";
}

interface SetPriceProps {
  model: string;
  price: Price | null;
  /** With some, the form offers to price them too. */
  hasUnpricedCalls?: boolean;
}

export function SetPrice(props: SetPriceProps): ReactNode {
  const dialog = (close: () => void): ReactNode => (
    <Dialog title={`Price ${props.model}`} text="Calls that have a price already keep it." onClose={close}>
      <PriceForm {...props} onDone={close} />
    </Dialog>
  );
  return (
    <DialogButton aria-label={`Set price of ${props.model}`} dialog={dialog}>
      Set price
    </DialogButton>
  );
}

function PriceForm({
  model,
  price,
  hasUnpricedCalls,
  onDone,
}: SetPriceProps & { onDone(): void }): ReactNode {
  const router = useRouter();
  const saved = isFree(price) ? [] : Object.entries(price ?? {}).filter(([name]) => name !== "tiers");
  const rates: Record<string, string> = Object.fromEntries(saved);
  const form = useForm({
    initial: { kind: kindOf(price), rates, day: "", earlier: false },
    async send({ kind, rates, earlier }): Promise<void> {
      const typed = kinds[kind].fields.map(({ name }) => [name, rates[name]?.replace(/^\s*\$/, "").trim()]);
      await save(kind === "free" ? freePrice : Object.fromEntries(typed.filter(([, rate]) => rate)));
      if (earlier && offersEarlier) await send(api.internal.prices.earlier.$post({ json: { model } }));
    },
    after: onDone,
  });
  const { kind, day } = form.values;
  const start = day ? new Date(`${day}T00:00`) : null;
  const from = start?.toDateString() === new Date().toDateString() ? null : start;
  const offersEarlier = hasUnpricedCalls && !from;
  const save = (next: Price | null): Promise<unknown> =>
    send(api.internal.prices.$put({ json: { model, price: next, from: from?.toISOString() ?? null } }));
  const remove = (): void =>
    form.perform(
      () => save(null),
      () => {
        onDone();
        router.refresh();
      },
    );
  return (
    <Form form={form} className="space-y-4">
      <Segments
        label="Kind of price"
        segments={(["tokens", "hours", "free"] as const).map((name) => ({
          label: kinds[name].label,
          current: name === kind,
          onSelect: () => form.change({ kind: name }),
        }))}
      />
      <p className="text-sm text-muted">
        {kinds[kind].text}
        {kind === "tokens" && price && "tiers" in price && " These rates will apply to long prompts too."}
      </p>
      <div className="grid grid-cols-2 gap-3">
        {kinds[kind].fields.map(({ name, label, required }) => (
          <InputField
            key={name}
            label={label}
            inputMode="decimal"
            placeholder={required ? "0.00" : "As input"}
            required={required}
            {...form.field(`rates.${name}`)}
          />
        ))}
        <InputField
          label="From a later day"
          hint="Left empty, it applies from now"
          type="date"
          max="2099-12-31"
          {...form.field("day")}
        />
      </div>
      {offersEarlier && (
        <Checkbox
          {...form.check("earlier")}
          hint="This changes past totals. It is logged, and cannot be undone."
        >
          Also price all its earlier unpriced calls
        </Checkbox>
      )}
      <FormError form={form} labels={kinds[kind].fields.map(({ name, label }) => [`price.${name}`, label])} />
      <div className="flex flex-wrap gap-2">
        <Submit form={form}>Save</Submit>
        {price && (
          <Button variant="quiet" title="The list price applies again, if the model has one" onClick={remove}>
            Remove our price
          </Button>
        )}
      </div>
    </Form>
  );
}
