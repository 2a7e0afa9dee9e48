import type { Actor } from "@crosscheck/server/platform/actor";
import type { QueueView } from "@crosscheck/server/reviews/list-queue";
import type { Project } from "@crosscheck/server/team/projects";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useCauseLabel } from "@/features/runs/cause-label";
import { distinctName } from "@/features/team/distinct-name";
import { type Query, withQuery } from "@/host/query";
import { ButtonLink } from "@/ui/button";
import { FilterSelect, ProjectFilter } from "@/ui/filter-select";

export function QueueFilters({
  filter,
  view,
  members,
  projects,
}: {
  filter: Query;
  view: QueueView;
  members: Actor[];
  projects: Project[];
}): ReactNode {
  const causeLabel = useCauseLabel();
  const people = [
    { id: "me", name: "Assigned to me" },
    { id: "nobody", name: "Unassigned" },
    ...members
      .filter(({ role }) => role !== "viewer")
      .map((member) => ({ id: member.id, name: distinctName(member, members) })),
  ];
  return (
    <>
      {filter.like && (
        <ButtonLink href={withQuery("/review", { ...filter, like: undefined })} title="Remove this filter">
          Like failures <X />
        </ButtonLink>
      )}
      <ProjectFilter projects={projects} query={filter} />
      <FilterSelect
        label="Cause"
        name="cause"
        all="All causes"
        query={filter}
        options={[...new Set([...view.causes, filter.cause ?? []].flat())].map((id) => ({
          id,
          name: causeLabel(id),
        }))}
      />
      <FilterSelect
        label="Model"
        name="model"
        all="All models"
        query={filter}
        options={view.models.map((id) => ({ id, name: id }))}
      />
      {(members.length > 1 || filter.assignee) && (
        <FilterSelect label="Assignee" name="assignee" all="Any assignee" query={filter} options={people} />
      )}
    </>
  );
}
