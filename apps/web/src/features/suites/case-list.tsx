"use client";

import { plural } from "@crosscheck/core/text/format";
import type { SuiteHead } from "@crosscheck/server/suites/find-suite";
import type { CaseSummary } from "@crosscheck/server/suites/list-cases";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Link } from "@/ui/link";
import { Notice } from "@/ui/notice";
import { Tag } from "@/ui/status";
import { suiteLink } from "./suite-link";

function traits({ templated, documents, checks, hasSystem, hasOutput }: CaseSummary): string[] {
  return [
    templated && "template",
    documents > 0 && plural(documents, "document"),
    checks > 0 && plural(checks, "check"),
    hasSystem && "system prompt",
    hasOutput && "output",
  ].filter((trait) => trait !== false);
}

export function CaseList({
  head,
  cases,
  canEdit,
}: {
  head: SuiteHead;
  cases: CaseSummary[];
  canEdit: boolean;
}): ReactNode {
  const router = useRouter();
  const { busy, error, perform } = useAction();
  const [ticked, setTicked] = useState<string[]>([]);
  const ids = ticked.filter((id) => cases.some((entry) => entry.id === id));
  const remove = (): void =>
    perform(
      () =>
        send(
          api.internal.suites[":id"].cases.$delete({
            param: { id: head.id },
            json: { base: head.version, ids },
          }),
        ),
      router.refresh,
    );
  return (
    <>
      {canEdit && (
        <div className="flex min-h-10 flex-wrap items-center gap-x-3 border-b px-4 py-1 text-sm text-muted">
          <label className="flex items-center gap-3">
            <input
              type="checkbox"
              className="accent-accent"
              checked={ids.length === cases.length}
              onChange={({ target }) => setTicked(target.checked ? cases.map(({ id }) => id) : [])}
            />
            Select all on this page
          </label>
          {ids.length > 0 && (
            <Button busy={busy} className="ml-auto h-7!" title="Earlier versions keep them" onClick={remove}>
              Remove {plural(ids.length, "case")}
            </Button>
          )}
          {error && (
            <div className="w-full py-2">
              <Notice>{error}</Notice>
            </div>
          )}
        </div>
      )}
      <ul aria-label="Cases" className="divide-y">
        {cases.map((entry) => (
          <li key={entry.id} className="flex hover:bg-sunken">
            {canEdit && (
              <label className="flex py-3.5 pl-4 items-start">
                <input
                  type="checkbox"
                  aria-label={`Select ${entry.id}`}
                  className="accent-accent"
                  checked={ids.includes(entry.id)}
                  onChange={({ target }) =>
                    setTicked(target.checked ? [...ids, entry.id] : ids.filter((id) => id !== entry.id))
                  }
                />
              </label>
            )}
            <Link
              href={suiteLink(head, { case: entry.id })}
              className="grid min-w-0 flex-1 gap-x-4 gap-y-0.5 py-2.5 pr-4 pl-3 text-sm -outline-offset-2 lg:grid-cols-[12rem_minmax(0,1fr)_auto]"
            >
              <span className="truncate font-mono text-xs leading-5 text-muted">{entry.id}</span>
              <span className="line-clamp-2 min-w-0">{entry.title}</span>
              <span className="flex flex-wrap items-start gap-1 empty:hidden">
                {traits(entry).map((trait) => (
                  <Tag key={trait}>{trait}</Tag>
                ))}
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </>
  );
}
