"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { request } from "@/host/api";
import { useAction } from "@/host/use-action";
import { useForm } from "@/host/use-form";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { Notice } from "./notice";

interface RequestButtonProps {
  /** The `$path` of a route of `api`, since a server component cannot hand over a function. */
  path: string;
  method?: "POST" | "DELETE";
  children: ReactNode;
}

/** Sends one request without a body, and reads the page again. */
export function RequestButton({ path, method = "POST", children }: RequestButtonProps): ReactNode {
  const router = useRouter();
  const { busy, error, perform } = useAction();
  return (
    <>
      <Notice>{error}</Notice>
      <Button busy={busy} onClick={() => perform(() => request(path, { method }), router.refresh)}>
        {children}
      </Button>
    </>
  );
}

interface RequestDialogProps {
  title: string;
  text: string;
  action: string;
  send(): Promise<unknown>;
  onClose(): void;
}

/** Asks first, and stays open until the request has succeeded. */
export function RequestDialog({ action, send, ...dialog }: RequestDialogProps): ReactNode {
  const form = useForm({ initial: {}, send, after: dialog.onClose });
  return (
    <Dialog {...dialog}>
      <Notice>{form.error}</Notice>
      <Button variant="primary" busy={form.busy} className="self-start" onClick={form.submit}>
        {action}
      </Button>
    </Dialog>
  );
}
