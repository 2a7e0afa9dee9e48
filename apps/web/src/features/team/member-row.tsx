"use client";

import type { Actor } from "@crosscheck/server/platform/actor";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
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
  const route = api.internal.members[":id"];
  const [ask, question] = useConfirm();
  const setRole = (next: Actor["role"]): void =>
    ask({
      title: `Change ${isSelf ? "your role" : `the role of ${name}`} from ${role} to ${next}?`,
      text: isSelf
        ? "Only another admin can give it back."
        : "It applies at once, to their sessions and API keys.",
      action: "Change the role",
      onConfirm: () =>
        perform(() => send(route.$put({ param: { id }, json: { role: next } })), router.refresh),
    });
  const reset = (): void =>
    perform(
      () => send(route["password-link"].$post({ param: { id } })),
      ({ path }) => setLink((linkBase ?? location.origin) + path),
    );
  const remove = (): void =>
    ask({
      title: `Remove ${name}?`,
      text: "They are signed out and their API keys stop working. Their work stays.",
      action: "Remove",
      onConfirm: () => perform(() => send(route.$delete({ param: { id } })), router.refresh),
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
              onChange={({ target }) => setRole(target.value as Actor["role"])}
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
