"use client";

import { formatPrice } from "@crosscheck/core/ledger/format-price";
import type { Price } from "@crosscheck/core/ledger/price";
import type { ReactNode } from "react";
import { api, send } from "@/host/api";
import { DialogButton } from "@/ui/dialog";
import { RequestDialog } from "@/ui/request-button";

export function PriceEarlier({ model, price }: { model: string; price: Price }): ReactNode {
  const dialog = (close: () => void): ReactNode => (
    <RequestDialog
      title="Price earlier calls"
      text={`Every unpriced call to ${model} gets its present price: ${formatPrice(price)}. This changes past totals. It is logged, and cannot be undone.`}
      action="Price them"
      send={() => send(api.internal.prices.earlier.$post({ json: { model } }))}
      onClose={close}
    />
  );
  return (
    <DialogButton aria-label={`Price earlier calls of ${model}`} dialog={dialog}>
      Price earlier calls
    </DialogButton>
  );
}
