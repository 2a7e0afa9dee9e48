import type { AuditHead } from "@crosscheck/server/judges/get-audit";
import type { ReactNode } from "react";
import { Card, CardNote } from "@/ui/card";
import { Link } from "@/ui/link";
import { ModelName } from "@/ui/model-name";
import { StatusBadge } from "@/ui/status";
import { Time } from "@/ui/time";

interface AuditListProps {
  standing: AuditHead[];
  recent: AuditHead[];
  /** The judges that have scored work. */
  inUse: string[];
}

export function AuditList({ standing, recent, inUse }: AuditListProps): ReactNode {
  const stands = (id: string): boolean => standing.some((audit) => audit.id === id);
  const audits = [...recent, ...standing.filter(({ id }) => !recent.some((audit) => audit.id === id))];
  const unaudited = [...new Set(inUse)].filter(
    (id) => !audits.some(({ judge, result }) => judge === id && result !== "inconclusive"),
  );
  return (
    <Card title="Judge audits" aside="Does a judge notice a planted defect?">
      {audits.length === 0 && (
        <CardNote>
          No judge has been audited. An audit damages good drafts in known ways and counts how often the judge
          notices. It needs no labels.
        </CardNote>
      )}
      <ul className="divide-y empty:hidden">
        {audits.map(({ id, judge, result, reason, createdBy, createdAt }) => (
          <li key={id}>
            <Link
              href={`/judges/audits/${id}`}
              className="block space-y-1 px-4 py-2.5 text-sm hover:bg-sunken"
            >
              <span className="flex flex-wrap items-center gap-x-3 gap-y-1">
                <StatusBadge status={result ?? "running"} />
                <ModelName id={judge} />
                <span className="ml-auto text-xs text-muted">
                  {(result === "passed" || result === "failed") &&
                    !stands(id) &&
                    "replaced by a later audit · "}
                  {createdBy}, <Time iso={createdAt} />
                </span>
              </span>
              {reason && <span className="line-clamp-2 text-muted">{reason}</span>}
            </Link>
          </li>
        ))}
      </ul>
      {unaudited.length > 0 && (
        <p className="flex flex-wrap items-baseline gap-x-3 gap-y-1 border-t px-4 py-2.5 text-sm text-muted">
          In use and not audited:
          {unaudited.map((id) => (
            <ModelName key={id} id={id} />
          ))}
        </p>
      )}
    </Card>
  );
}
