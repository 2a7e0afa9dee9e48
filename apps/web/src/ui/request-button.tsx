"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { callApi } from "@/host/call-api";
import { useAction } from "@/host/use-action";
import { Button } from "./button";
import { Notice } from "./notice";

interface RequestButtonProps {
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
      <Button busy={busy} onClick={() => perform(() => callApi(path, { method }), router.refresh)}>
        {children}
      </Button>
    </>
  );
}
