"use client";

import type { SuiteSummary } from "@crosscheck/server/suites/find-suite";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api, send } from "@/host/api";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { DialogButton } from "@/ui/dialog";
import { Notice } from "@/ui/notice";
import { startReader } from "./import/start-reader";
import { NameDialog } from "./name-dialog";

/** The build copies the example beside the pages, and it is imported like any other file. */
async function saveStarter(): Promise<SuiteSummary> {
  const file = await fetch(new URL("../../../../../examples/suites/starter.yaml", import.meta.url));
  if (!file.ok) throw new Error("The starter suite could not be fetched. Reload the page and try again.");
  const reader = startReader();
  try {
    await reader.ask("open", new File([await file.blob()], "starter.yaml"));
    const { preview, error } = await reader.ask("preview", {});
    if (!preview) throw new Error(`${error}`);
    return await reader.ask("save", { name: preview.name, into: null });
  } finally {
    reader.stop();
  }
}

export function StarterSuite(): ReactNode {
  const router = useRouter();
  const { busy, error, perform } = useAction();
  return (
    <div className="space-y-3">
      <Button busy={busy} onClick={() => perform(saveStarter, ({ id }) => router.push(`/suites/${id}`))}>
        Start with 40 everyday tasks
      </Button>
      <Notice>{error}</Notice>
    </div>
  );
}

export function NewSuite(): ReactNode {
  const dialog = (close: () => void): ReactNode => (
    <NameDialog
      title="New suite"
      text="It starts empty. Write its cases, import them, or save them from runs."
      initial={{ name: "" }}
      send={({ name }) => send(api.internal.suites.$post({ json: { name, cases: [] } }))}
      goTo={({ id }) => `/suites/${id}`}
      onClose={close}
    >
      Create
    </NameDialog>
  );
  return (
    <DialogButton variant="primary" dialog={dialog}>
      New suite
    </DialogButton>
  );
}
