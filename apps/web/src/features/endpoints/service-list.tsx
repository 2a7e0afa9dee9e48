"use client";

import type { ServiceTest } from "@crosscheck/server/ledger/test-service";
import type { ServiceSummary } from "@crosscheck/server/models/manage-services";
import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { DialogButton } from "@/ui/dialog";
import { Notice } from "@/ui/notice";
import { useConfirm } from "@/ui/use-confirm";
import { ServiceDialog, TestResult, testService } from "./service-dialog";
import { serviceForm } from "./service-form";

export function ServiceList({ services }: { services: ServiceSummary[] }): ReactNode {
  return (
    <Card
      title="Services"
      aside={
        <DialogButton dialog={(close) => <ServiceDialog saved={null} onClose={close} />}>
          <Plus /> Add service
        </DialogButton>
      }
    >
      <div className="divide-y">
        {services.map((service) => (
          <ServiceRow key={JSON.stringify(service)} service={service} />
        ))}
        <p className="px-4 py-3 text-xs text-muted">
          Your own application, called over HTTP. Members pick it as a producer. It is never a judge.
        </p>
      </div>
    </Card>
  );
}

function ServiceRow({ service }: { service: ServiceSummary }): ReactNode {
  const id = `target/${service.name}`;
  const router = useRouter();
  const [result, setResult] = useState<ServiceTest | null>(null);
  const [testing, removing] = [useAction(), useAction()];
  const [ask, question] = useConfirm();
  const test = (): void => {
    setResult(null);
    testing.perform(() => testService(serviceForm(service), service), setResult);
  };
  const remove = (): void =>
    ask({
      title: `Remove ${id}?`,
      text: "Its headers and its price go with it. Past runs stay, and queued runs on it will be inconclusive.",
      action: "Remove",
      onConfirm: () =>
        removing.perform(
          () => send(api.internal.services[":id"].$delete({ param: { id: service.name } })),
          router.refresh,
        ),
    });
  return (
    <section aria-label={id} className="space-y-2 px-4 py-3 text-sm">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-64 space-y-0.5">
          <p className="font-medium">{id}</p>
          <p className="font-mono text-xs break-all">
            {service.method} {service.url}
          </p>
        </div>
        <div className="flex gap-2">
          <Button
            variant="quiet"
            className="max-sm:order-last"
            aria-label={`Remove ${id}`}
            busy={removing.busy}
            onClick={remove}
          >
            Remove
          </Button>
          <Button aria-label={`Test ${id}`} busy={testing.busy} onClick={test}>
            Test
          </Button>
          <DialogButton
            aria-label={`Edit ${id}`}
            dialog={(close) => <ServiceDialog saved={service} onClose={close} />}
          >
            Edit
          </DialogButton>
        </div>
      </div>
      <TestResult result={result} />
      <Notice>{testing.error ?? removing.error}</Notice>
      <Notice tone="warning">
        {service.headers === "unreadable" &&
          "Its headers cannot be decrypted. Restore CROSSCHECK_SECRET or secret.key, or enter them again."}
      </Notice>
      {question}
    </section>
  );
}
