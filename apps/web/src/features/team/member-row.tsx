"use client";

import type { Actor } from "@crosscheck/server/platform/actor";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { callApi } from "@/host/call-api";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Notice } from "@/ui/notice";
import { ShownOnce } from "@/ui/shown-once";
import { useConfirm } from "@/ui/use-confirm";
import { RoleOptions } from "./role-options";

interface MemberRowProps {
  member: Actor;
  isSelf: boolean;
  editable: boolean;
  /** Null to use the address in the browser. */
  linkBase: string | null;
}

export function MemberRow({
  member: { id, name, email, role },
  isSelf,
  editable,
  linkBase,
}: MemberRowProps): ReactNode {
  const router = useRouter();
  const [link, setLink] = useState<string | null>(null);
  const { error, perform } = useAction();
  const route = `/api/internal/members/${id}`;
  const [ask, question] = useConfirm();
  const setRole = (next: string): void =>
    ask({
      title: `Change ${isSelf ? "your role" : `the role of ${name}`} from ${role} to ${next}?`,
      text: isSelf
        ? "Only another admin can give it back."
        : "It applies at once, to their sessions and API keys.",
      action: "Change the role",
      onConfirm: () => perform(() => callApi(route, { method: "PUT", body: { role: next } }), router.refresh),
    });
  const reset = (): void =>
    perform(
      () => callApi<{ path: string }>(`${route}/password-link`),
      ({ path }) => setLink((linkBase ?? location.origin) + path),
    );
  const remove = (): void =>
    ask({
      title: `Remove ${name}?`,
      text: "They are signed out and their API keys stop working. Their work stays.",
      action: "Remove",
      onConfirm: () => perform(() => callApi(route, { method: "DELETE" }), router.refresh),
    });
  return (
    <li className="space-y-2 px-4 py-2.5 text-sm">
      <div className="flex flex-wrap items-center gap-2">
        <div className="min-w-48 flex-1">
          <p className="font-medium">
            {name} {isSelf && <span className="font-normal text-muted">(you)</span>}
          </p>
          <p className="text-xs text-muted">{email}</p>
        </div>
        {editable ? (
          <>
            <select
              aria-label={`Role of ${name}`}
              className="control w-28 text-sm"
              value={role}
              onChange={({ target }) => setRole(target.value)}
            >
              <RoleOptions />
            </select>
            <Button
              variant="quiet"
              className="max-sm:-ml-3"
              aria-label={`Reset password of ${name}`}
              onClick={reset}
            >
              Reset password
            </Button>
            <Button variant="quiet" aria-label={`Remove ${name}`} disabled={isSelf} onClick={remove}>
              Remove
            </Button>
          </>
        ) : (
          <span className="text-muted capitalize">{role}</span>
        )}
      </div>
      <Notice>{error}</Notice>
      {link && (
        <ShownOnce
          text={`Give ${name} this link to choose a new password. It works once, for a day.`}
          value={link}
        />
      )}
      {question}
    </li>
  );
}
