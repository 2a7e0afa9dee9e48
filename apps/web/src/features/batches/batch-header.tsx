import type { BatchDetail } from "@crosscheck/server/batches/batch-detail";
import { GitCompareArrows } from "lucide-react";
import type { ReactNode } from "react";
import { withQuery } from "@/host/query";
import { ButtonLink } from "@/ui/button";
import { Link } from "@/ui/link";
import { ModelName } from "@/ui/model-name";
import { Tag } from "@/ui/status";
import { Time } from "@/ui/time";
import { BatchActions } from "./batch-actions";
import { BatchStatus } from "./batch-status";
import { GitLabel } from "./git-label";

interface BatchHeaderProps {
  detail: BatchDetail;
  canAct: boolean;
  showProject: boolean;
}

export function BatchHeader({ detail, canAct, showProject }: BatchHeaderProps): ReactNode {
  const { batch, createdBy, baselineId, referee } = detail;
  const { id, suite, source } = batch;
  const link = (href: string, text: string): ReactNode => (
    <Link href={href} className="link">
      {text}
    </Link>
  );
  return (
    <header className="flex flex-wrap items-center gap-2">
      <BatchStatus batch={batch} large />
      {!batch.judge && <Tag>not judged</Tag>}
      {batch.asIs && <Tag>sent as is</Tag>}
      {batch.recorded && <Tag>recorded from elsewhere</Tag>}
      <div className="flex flex-wrap gap-2 max-sm:order-1 max-sm:w-full sm:ml-auto sm:justify-end">
        {canAct && <BatchActions detail={detail} />}
        {!referee && (
          <ButtonLink
            href={withQuery("/batches/compare", { baseline: baselineId ?? undefined, candidate: id })}
          >
            <GitCompareArrows /> Compare
          </ButtonLink>
        )}
      </div>
      <h1 className="w-full text-xl font-semibold tracking-tight">{batch.name}</h1>
      <p className="flex w-full flex-wrap items-baseline gap-x-4 gap-y-1 text-sm text-muted">
        {suite && link(`/suites/${suite.id}?version=${suite.version}`, `Suite version ${suite.version}`)}
        {suite && link(`/history?suite=${suite.id}`, "Score history")}
        {source && link(`/batches/${source}`, "Drafts from an earlier batch")}
        {batch.rerunOf && link(`/batches/${batch.rerunOf}`, "Failed cases of an earlier batch")}
        <GitLabel git={batch.git} />
        {batch.judge && (
          <span>
            Judge <ModelName id={batch.judge} />
          </span>
        )}
        {batch.repeats > 1 && <span>{batch.repeats} repeats</span>}
        {showProject && <span>Project {batch.project.name}</span>}
        <span>
          {createdBy}, <Time iso={batch.createdAt} />
        </span>
      </p>
    </header>
  );
}
