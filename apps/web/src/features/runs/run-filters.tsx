"use client";

import type { TagList } from "@crosscheck/server/ledger/list-tags";
import type { Project } from "@crosscheck/server/team/projects";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { TagFilter } from "@/features/tags/tag-filter";
import { type Query, withQuery } from "@/host/query";
import { ButtonLink } from "@/ui/button";
import { FilterSelect, ProjectFilter } from "@/ui/filter-select";
import { SearchBox } from "@/ui/search-box";
import { Segments } from "@/ui/segments";
import { Time } from "@/ui/time";
import { useCauseLabel } from "./cause-label";

const outcomes: { label: string; verdict?: string; status?: string }[] = [
  { label: "All" },
  { label: "Passed", verdict: "passed" },
  { label: "Failed", verdict: "failed" },
  { label: "Unchecked", verdict: "unchecked" },
  { label: "Inconclusive", verdict: "inconclusive" },
  { label: "Running", status: "running" },
  { label: "Queued", status: "queued" },
  { label: "Cancelled", status: "cancelled" },
];

export function RunFilters({
  query,
  models,
  projects,
  tags,
  batchName,
}: {
  query: Query;
  models: string[];
  projects: Project[];
  tags: TagList["items"];
  batchName?: string;
}): ReactNode {
  const causeLabel = useCauseLabel();
  const linkTo = (changes: Query): string => withQuery("/runs", { ...query, cursor: undefined, ...changes });

  const segments = outcomes.map(({ label, verdict, status }) => ({
    label,
    href: linkTo({ verdict, status }),
    current: query.verdict === verdict && query.status === status,
  }));
  const chips = {
    batch: query.batch && `Batch ${batchName ?? "not found"}`,
    case: query.case && `Case ${query.case}`,
    variant: query.variant && `Variant ${query.variant}`,
    rubric: query.rubric && `Rubric ${query.rubric}`,
    cause: query.cause && causeLabel(query.cause),
    until: query.until && !Number.isNaN(Date.parse(query.until)) && (
      <>
        Until <Time iso={query.until} />
      </>
    ),
    since: query.since && !Number.isNaN(Date.parse(query.since)) && (
      <>
        Since <Time iso={query.since} />
      </>
    ),
  };
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Segments label="Verdict" segments={segments} />
      <SearchBox label="Search runs" placeholder="Search words, or a run's id" query={query} />
      <FilterSelect
        label="Model"
        name="model"
        all="All models"
        query={query}
        options={models.map((id) => ({ id, name: id }))}
      />
      <FilterSelect
        label="Review"
        name="outcome"
        all="Any review"
        query={query}
        options={[
          { id: "good", name: "Reviewed: good" },
          { id: "bad", name: "Reviewed: bad" },
        ]}
      />
      <FilterSelect
        label="Source"
        name="live"
        all="Own and live"
        query={query}
        options={[
          { id: "false", name: "Own runs" },
          { id: "true", name: "Live traffic" },
        ]}
      />
      <ProjectFilter projects={projects} query={query} />
      <TagFilter known={tags} query={query} />
      {Object.entries(chips).map(
        ([name, label]) =>
          label && (
            <ButtonLink key={name} href={linkTo({ [name]: undefined })} title="Remove this filter">
              <span className="max-w-56 truncate">{label}</span> <X />
            </ButtonLink>
          ),
      )}
    </div>
  );
}
