import { plural } from "@crosscheck/core/text/format";
import type { ModelList } from "@crosscheck/server/models/list-models";
import type { Session } from "@crosscheck/server/pages";
import type { ReactNode } from "react";
import { AutoRefresh } from "@/ui/auto-refresh";
import { Card } from "@/ui/card";
import { Link } from "@/ui/link";
import { type Status, StatusIcon } from "@/ui/status";

interface Part {
  name: string;
  status: Status;
  text: ReactNode;
}

function endpointParts({ providers, models }: ModelList): Part[] {
  return providers.map(({ provider: name, url, version, problem, unused }) => {
    if (unused) return { name, status: "noted", text: `Not in use: nothing answers at ${url}` };
    if (problem) return { name, status: "failed", text: problem };
    const count = models.filter(({ id }) => id.startsWith(`${name}/`)).length;
    const text = (
      <>
        <Link href={`/settings?endpoint=${name}`} scroll={false} className="link">
          {plural(count, "model")}
        </Link>{" "}
        at {url}
        {version && `. Version ${version}`}
      </>
    );
    return { name, status: "passed", text };
  });
}

export function HealthCard({
  list,
  workers,
  session,
}: {
  list: ModelList;
  workers: number;
  session: Session;
}): ReactNode {
  const parts: Part[] = [
    ...endpointParts(list),
    {
      name: "Workers",
      status: workers > 0 ? "passed" : "failed",
      text:
        workers > 0
          ? `${plural(workers, "worker")} alive`
          : "None is alive, so runs wait. Start one with “crosscheck worker”.",
    },
    {
      name: "Database",
      status: "passed",
      text:
        session.storage === "embedded"
          ? "Embedded PostgreSQL, in the data directory"
          : "PostgreSQL, from DATABASE_URL",
    },
  ];
  const manage = session.actor.role === "admin" && (
    <Link href="/settings/endpoints" className="link">
      Add or change endpoints
    </Link>
  );
  return (
    <Card title="Health" aside={manage}>
      {parts.some(({ status }) => status === "failed") && <AutoRefresh seconds={5} />}
      <dl className="divide-y text-sm">
        {parts.map(({ name, status, text }) => (
          <div key={name} className="gap-4 px-4 py-2.5 sm:flex">
            <dt className="flex shrink-0 items-center gap-2 self-start font-medium sm:w-36">
              <StatusIcon status={status} /> <span className="min-w-0">{name}</span>
            </dt>
            <dd className="min-w-0 text-muted">{text}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
