"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { Example } from "@/features/new-run/examples";
import { api, send } from "@/host/api";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Notice } from "@/ui/notice";

export function ExampleCard({ example }: { example: Example }): ReactNode {
  const router = useRouter();
  const { busy, error, perform } = useAction();
  const { id, messages } = example.case;
  const verify = (): void =>
    perform(
      () => send(api.v1.runs.$post({ json: messages ? { id, messages } : example.case })),
      (run) => router.push(`/runs/${run.id}`),
    );
  return (
    <article className="flex flex-col gap-2 rounded-lg border p-3 text-sm">
      <h3 className="font-semibold">{example.title}</h3>
      <p className="text-muted">{example.case.task}</p>
      <p className="flex-1 rounded-md bg-sunken p-2.5 text-xs leading-relaxed whitespace-pre-wrap">
        {example.case.output}
      </p>
      <Notice>{error}</Notice>
      <Button busy={busy} onClick={verify} aria-label={`Verify this: ${example.title}`}>
        Verify this
      </Button>
    </article>
  );
}
