import { freePrice, isFree, type Price } from "@crosscheck/core/ledger/price";
import { useRouter } from "next/navigation";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { callApi } from "@/host/call-api";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Checkbox } from "@/ui/checkbox";
import { InputField } from "@/ui/field";
import { labelFields } from "@/ui/label-fields";
import { Notice } from "@/ui/notice";
import { Segments } from "@/ui/segments";
import type { SetPriceProps } from "./set-price";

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

export function PriceForm({
  model,
  price,
  hasUnpricedCalls,
  onDone,
}: SetPriceProps & { onDone(): void }): ReactNode {
  const router = useRouter();
  const [kind, setKind] = useState(kindOf(price));
  const [rates, setRates] = useState<Record<string, unknown>>({ ...(!isFree(price) && price) });
  const [day, setDay] = useState("");
  const [earlier, setEarlier] = useState(false);
  const { busy, error, perform } = useAction();
  const start = day ? new Date(`${day}T00:00`) : null;
  const from = start?.toDateString() === new Date().toDateString() ? null : start;
  const offersEarlier = hasUnpricedCalls && !from;

  const save = (next: unknown): void =>
    perform(
      async () => {
        await callApi("/api/internal/prices", { method: "PUT", body: { model, price: next, from } });
        if (next && earlier && offersEarlier)
          await callApi("/api/internal/prices/earlier", { body: { model } });
      },
      () => {
        onDone();
        router.refresh();
      },
    );
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const typed = kinds[kind].fields.map(({ name }) => [
      name,
      String(rates[name] ?? "")
        .replace(/^\s*\$/, "")
        .trim(),
    ]);
    save(kind === "free" ? freePrice : Object.fromEntries(typed.filter(([, rate]) => rate)));
  };
  return (
    <form onSubmit={submit} className="space-y-4">
      <Segments
        label="Kind of price"
        segments={(["tokens", "hours", "free"] as const).map((name) => ({
          label: kinds[name].label,
          current: name === kind,
          onSelect: () => setKind(name),
        }))}
      />
      <p className="text-sm text-muted">
        {kinds[kind].text}
        {kind === "tokens" && "tiers" in rates && " These rates will apply to long prompts too."}
      </p>
      <div className="grid grid-cols-2 gap-3">
        {kinds[kind].fields.map(({ name, label, required }) => (
          <InputField
            key={name}
            label={label}
            inputMode="decimal"
            placeholder={required ? "0.00" : "As input"}
            required={required}
            value={String(rates[name] ?? "")}
            onChange={({ target }) => setRates({ ...rates, [name]: target.value })}
          />
        ))}
        <InputField
          label="From a later day"
          hint="Left empty, it applies from now"
          type="date"
          max="2099-12-31"
          value={day}
          onChange={({ target }) => setDay(target.value)}
        />
      </div>
      {offersEarlier && (
        <Checkbox
          checked={earlier}
          onChange={setEarlier}
          hint="This changes past totals. It is logged, and cannot be undone."
        >
          Also price all its earlier unpriced calls
        </Checkbox>
      )}
      <Notice>
        {labelFields(
          error,
          kinds[kind].fields.map(({ name, label }) => [`price.${name}`, label]),
        )}
      </Notice>
      <div className="flex flex-wrap gap-2">
        <Button type="submit" variant="primary" busy={busy}>
          Save
        </Button>
        {price && (
          <Button
            variant="quiet"
            title="The list price applies again, if the model has one"
            onClick={() => save(null)}
          >
            Remove our price
          </Button>
        )}
      </div>
    </form>
  );
}
