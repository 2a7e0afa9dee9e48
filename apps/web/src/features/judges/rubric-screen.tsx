import { type Criterion, rubricName } from "@crosscheck/core/judge/rubric";
import { causeOf } from "@crosscheck/core/run/result";
import { Download } from "lucide-react";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { CauseLabel } from "@/features/runs/cause-label";
import { api } from "@/host/api";
import { readQuery, type ScreenProps, withQuery } from "@/host/query";
import { requireSession } from "@/host/session";
import { ButtonLink, buttonClass } from "@/ui/button";
import { Card } from "@/ui/card";
import { percent } from "@/ui/format";
import { Link } from "@/ui/link";
import { Notice } from "@/ui/notice";
import { Page } from "@/ui/page";
import { Time } from "@/ui/time";

export async function RubricScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const [{ id = "" }, query] = await Promise.all([props.params, readQuery(props)]);
  const detail = await session.rubric(query.version ? `${id}@${query.version}` : id);
  if (!detail) notFound();
  const { rubric, stored, current, versions } = detail;
  const [name, path] = [rubricName(rubric), `/judges/rubrics/${rubric.id}`];
  const weights = rubric.criteria.reduce((sum, { weight }) => sum + weight, 0);
  return (
    <Page
      parent={{ href: "/judges/rubrics", label: "Rubrics" }}
      title={`${rubric.id}, version ${rubric.version}`}
      aside={
        <>
          <ButtonLink href={withQuery("/runs", { rubric: name })}>Its runs</ButtonLink>
          <a
            href={api.internal.rubrics[":id"].file.$path({
              param: { id: rubric.id },
              query: { version: String(rubric.version) },
            })}
            className={buttonClass()}
          >
            <Download /> YAML
          </a>
          {session.actor.role !== "viewer" && (
            <>
              <Link
                href={withQuery("/judges/new-rubric", { from: name })}
                className={buttonClass(stored ? "plain" : "primary")}
              >
                Copy and edit
              </Link>
              {stored && (
                <ButtonLink href={`${path}/edit?version=${rubric.version}`} variant="primary">
                  Edit
                </ButtonLink>
              )}
            </>
          )}
        </>
      }
    >
      {rubric.version !== current && (
        <Notice tone="info">
          Runs that name “{rubric.id}” get{" "}
          <Link href={path} className="link">
            version {current}
          </Link>
          . This one is “{name}”.
        </Notice>
      )}
      <Card title="Scored criteria" aside="each from 0 to 10">
        <ul className="divide-y text-sm">
          {rubric.criteria.map((criterion) => (
            <CriterionRow
              key={criterion.id}
              criterion={criterion}
              share={percent(criterion.weight, weights)}
            />
          ))}
        </ul>
      </Card>
      {rubric.required.length > 0 && (
        <Card title="Required criteria" aside="One no fails the draft.">
          <ul className="divide-y text-sm">
            {rubric.required.map((requirement) => (
              <li key={requirement.id} className="grid gap-x-4 px-4 py-3 sm:grid-cols-[12rem_minmax(0,1fr)]">
                <span className="font-medium">{requirement.id}</span> {requirement.question}
              </li>
            ))}
          </ul>
        </Card>
      )}
      {versions.length > 0 && (
        <Card title="Versions">
          <ul className="divide-y text-sm">
            {versions.map(({ version, savedBy, createdAt }) => (
              <li key={version} className="flex flex-wrap justify-between gap-x-3 px-4 py-2.5">
                <Link
                  href={`${path}?version=${version}`}
                  aria-current={version === rubric.version}
                  className="link"
                >
                  Version {version}
                </Link>
                <span className="text-xs text-muted">
                  {savedBy ?? "Came with a request"}, <Time iso={createdAt} />
                </span>
              </li>
            ))}
          </ul>
        </Card>
      )}
    </Page>
  );
}

function CriterionRow({ criterion, share }: { criterion: Criterion; share: string }): ReactNode {
  const { id, question, anchors = {}, cap } = criterion;
  return (
    <li className="grid gap-x-4 px-4 py-3 sm:grid-cols-[12rem_minmax(0,1fr)]">
      <p className="font-medium">
        {id} <span className="font-normal text-muted tabular-nums">{share}</span>
      </p>
      <div className="space-y-1">
        <p>{question}</p>
        <ul className="flex flex-wrap gap-x-4 text-xs text-muted">
          {Object.entries(anchors).map(([score, meaning]) => (
            <li key={score} className="min-w-0">
              <span className="font-semibold text-ink">{score}</span> {meaning}
            </li>
          ))}
        </ul>
        {cap && (
          <p className="text-xs text-muted">
            At most {cap.max} while the check “<CauseLabel cause={causeOf(cap.verifier)} />” fails.
          </p>
        )}
      </div>
    </li>
  );
}
