"use client";

import type { WebhookStatus } from "@crosscheck/server/webhooks/webhook";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
import { useForm } from "@/host/use-form";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { InputField } from "@/ui/field";
import { Form, FormError, Submit } from "@/ui/form";
import { ShownOnce } from "@/ui/shown-once";
import { StatusIcon } from "@/ui/status";
import { Time } from "@/ui/time";
import { useConfirm } from "@/ui/use-confirm";
import { WebhookEventsForm } from "./webhook-events";

export function WebhookCard({
  status,
  linksTo,
}: {
  status: WebhookStatus | null;
  linksTo: string;
}): ReactNode {
  const router = useRouter();
  const [secret, setSecret] = useState<string | null>(null);
  const save = async (url: string | null): Promise<void> =>
    setSecret((await send(api.internal.webhook.$put({ json: { url } }))).secret);
  const form = useForm({ initial: { url: "" }, send: ({ url }) => save(url) });
  const [ask, question] = useConfirm();
  const remove = (): void =>
    ask({
      title: "Remove the webhook?",
      text: "No more messages are sent, and its address and secret cannot be had back.",
      action: "Remove",
      onConfirm: () => form.perform(() => save(null), router.refresh),
    });
  return (
    <Card title="Webhook">
      <Form form={form} className="space-y-3 p-4 text-sm">
        <p className="max-w-2xl text-muted">
          Failures and alerts are posted here, with links under {linksTo}. A Slack incoming webhook takes the
          message as it is. Messages are signed, and tried again for some hours if they do not arrive.
        </p>
        {status && (
          <div className="flex flex-wrap items-center gap-2 rounded-md border px-3 py-2">
            <div className="mr-auto min-w-0">
              <code className="text-xs">{status.origin}/…</code>
              <p className="flex items-center gap-1.5 text-xs text-muted">
                {status.last ? (
                  <>
                    <StatusIcon status={status.last.problem ? "failed" : "passed"} />{" "}
                    {status.last.problem ?? "The last message arrived."} <Time iso={status.last.at} />
                  </>
                ) : (
                  "Nothing has been sent yet."
                )}
              </p>
            </div>
            <Button
              onClick={() => form.perform(() => send(api.internal.webhook.test.$post()), router.refresh)}
            >
              Send a test
            </Button>
            <Button variant="quiet" onClick={remove}>
              Remove
            </Button>
          </div>
        )}
        {secret && (
          <ShownOnce text="The secret that messages are signed with. It is not shown again." value={secret} />
        )}
        <div className="flex items-end gap-2">
          <InputField
            label={status ? "Another address" : "Address"}
            className="max-w-md flex-1"
            type="url"
            required
            placeholder="https://"
            {...form.field("url")}
          />
          <Submit form={form} variant="plain">
            Set webhook
          </Submit>
        </div>
        <FormError form={form} />
      </Form>
      {status && <WebhookEventsForm events={status.events} />}
      {question}
    </Card>
  );
}
