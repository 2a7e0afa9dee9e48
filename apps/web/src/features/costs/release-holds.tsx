"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { callApi } from "@/host/call-api";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { Notice } from "@/ui/notice";

export function ReleaseHolds({ id, amount }: { id: string; amount: string }): ReactNode {
  const router = useRouter();
  const [asking, setAsking] = useState(false);
  const { busy, error, perform } = useAction();
  const confirm = (): void =>
    perform(
      () => callApi(`/api/internal/budgets/${id}/release`),
      () => {
        setAsking(false);
        router.refresh();
      },
    );
  return (
    <>
      <button type="button" className="link" onClick={() => setAsking(true)}>
        Release
      </button>
      {asking && (
        <Dialog
          title={`Release ${amount}`}
          text="These calls gave no counts, so they are held at the most that they could have used. The provider may have billed them. Once released, no budget counts them. It is logged, and cannot be undone."
          onClose={() => setAsking(false)}
        >
          <Notice>{error}</Notice>
          <Button variant="primary" busy={busy} className="self-start" onClick={confirm}>
            Release them
          </Button>
        </Dialog>
      )}
    </>
  );
}
