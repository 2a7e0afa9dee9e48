"use client";

import type { Invitation } from "@crosscheck/server/team/access-links";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { api, send } from "@/host/api";
import { useForm } from "@/host/use-form";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { InputField, SelectField } from "@/ui/field";
import { Form, FormError, Submit } from "@/ui/form";
import { Notice } from "@/ui/notice";
import { ShownOnce } from "@/ui/shown-once";
import { Time } from "@/ui/time";
import { RoleOptions } from "./role-options";

const isLoopback = (host: string): boolean => /^(?:localhost|127\.[\d.]+|\[?::1\]?)$/.test(host);

interface InvitationsProps {
  invitations: Invitation[];
  /** Null to use the address in the browser. */
  linkBase: string | null;
  /** What the server listens on. */
  host: string;
}

export function Invitations({ invitations, linkBase, host }: InvitationsProps): ReactNode {
  const router = useRouter();
  const [base, setBase] = useState(linkBase);
  useEffect(() => setBase(linkBase ?? location.origin), [linkBase]);
  const [path, setPath] = useState<string | null>(null);
  const form = useForm({
    initial: { label: "", role: "member" as Invitation["role"] },
    send: (json) => send(api.internal.invitations.$post({ json })),
    after: (made) => setPath(made.path),
  });
  const withdraw = (id: string): void =>
    form.perform(
      () => send(api.internal.invitations[":id"].$delete({ param: { id } })),
      () => {
        setPath(null);
        router.refresh();
      },
    );
  return (
    <Card title="Invitations" aside="No mail is sent: you pass the link on">
      <Form form={form} className="space-y-3 p-4">
        {base && isLoopback(new URL(base).hostname) && (
          <Notice tone="warning">
            {isLoopback(host) ? (
              <>
                This server can only be reached from this machine, so a link will not work for anyone else.
                Start it with <code>HOST=0.0.0.0</code> or behind a proxy, and set{" "}
                <code>CROSSCHECK_PUBLIC_URL</code> to the address that your team uses.
              </>
            ) : (
              <>
                Links made here point to {base}, which works only on this machine. Set{" "}
                <code>CROSSCHECK_PUBLIC_URL</code> to the address that your team uses.
              </>
            )}
          </Notice>
        )}
        <div className="flex flex-wrap items-end gap-2">
          <InputField
            label="For whom"
            className="max-w-xs min-w-40 flex-1"
            {...form.field("label")}
            maxLength={100}
            placeholder="Optional, to tell links apart"
          />
          <SelectField label="Role" className="w-28" {...form.field("role")}>
            <RoleOptions />
          </SelectField>
          <Submit form={form}>Make a link</Submit>
        </div>
        <FormError form={form} />
        {path && (
          <ShownOnce
            text="This link lets one person join, within 7 days. It is not shown again."
            value={base + path}
          />
        )}
      </Form>
      <ul className="text-sm">
        {invitations.map(({ id, label, role, expiresAt }) => (
          <li key={id} className="flex items-center gap-3 border-t px-4 py-2">
            <div className="min-w-0 flex-1">
              <p className="font-medium">{label || "Anyone with the link"}</p>
              <p className="text-xs text-muted">
                Joins as {role}, until <Time iso={expiresAt} />
              </p>
            </div>
            <Button
              variant="quiet"
              aria-label={`Withdraw the invitation for ${label || "anyone"}`}
              onClick={() => withdraw(id)}
            >
              Withdraw
            </Button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
