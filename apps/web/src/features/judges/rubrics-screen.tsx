import { plural } from "@crosscheck/core/text/format";
import type { RubricEntry } from "@crosscheck/server/rubrics/rubrics";
import type { ReactNode } from "react";
import { requireSession } from "@/host/session";
import { ButtonLink } from "@/ui/button";
import { Card, CardNote } from "@/ui/card";
import { percent } from "@/ui/format";
import { LinkRow } from "@/ui/link-row";
import { Tag } from "@/ui/status";
import { Time } from "@/ui/time";
import { JudgesPage } from "./judges-page";

export async function RubricsScreen(): Promise<ReactNode> {
  const session = await requireSession();
  const entries = await session.rubrics();
  const own = entries.filter(({ stored }) => stored);
  return (
    <JudgesPage
      current="rubrics"
      aside={
        session.actor.role !== "viewer" && (
          <ButtonLink href="/judges/new-rubric" variant="primary">
            New rubric
          </ButtonLink>
        )
      }
    >
      <Card title="The team's rubrics">
        {own.length > 0 ? (
          <RubricList entries={own} />
        ) : (
          <CardNote>
            None yet. A rubric says what the judge looks for. Write one, load a file, or copy one below.
          </CardNote>
        )}
      </Card>
      <Card title="Shipped rubrics" aside="A run that names no rubric gets that of its task's type.">
        <RubricList entries={entries.filter(({ stored }) => !stored)} />
      </Card>
    </JudgesPage>
  );
}

function weighted(criteria: RubricEntry["rubric"]["criteria"]): string {
  const whole = criteria.reduce((sum, { weight }) => sum + weight, 0);
  return criteria.map(({ id, weight }) => `${id} ${percent(weight, whole)}`).join(", ");
}

function RubricList({ entries }: { entries: RubricEntry[] }): ReactNode {
  return (
    <ul className="divide-y">
      {entries.map(({ rubric: { id, version, criteria, required }, stored }) => (
        <LinkRow key={id} href={`/judges/rubrics/${id}`} className="block space-y-0.5">
          <span className="flex flex-wrap items-center gap-2">
            <span className="min-w-0 font-medium">{id}</span>
            <Tag>version {version}</Tag>
            {stored && (
              <span className="ml-auto text-xs text-muted">
                {stored.savedBy ?? "Came with a request"}, <Time iso={stored.createdAt} />
              </span>
            )}
          </span>
          <span className="block truncate text-muted">
            {weighted(criteria)}
            {required.length > 0 && `, and ${plural(required.length, "required question")}`}
          </span>
        </LinkRow>
      ))}
    </ul>
  );
}
