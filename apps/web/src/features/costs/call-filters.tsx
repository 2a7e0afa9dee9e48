import { X } from "lucide-react";
import type { ReactNode } from "react";
import { TagFilter } from "@/features/tags/tag-filter";
import { type Query, withQuery } from "@/host/query";
import { requireSession } from "@/host/session";
import { ButtonLink } from "@/ui/button";
import { FilterSelect, ProjectFilter } from "@/ui/filter-select";
import { DateRange } from "./date-range";
import { purposeLabels, stageLabels } from "./labels";

const choices: [label: string, name: string, all: string, options: Record<string, string>][] = [
  ["Stage", "stage", "All stages", stageLabels],
  ["Purpose", "purpose", "All purposes", purposeLabels],
  ["Price", "pricing", "Any price", { paid: "Paid", free: "Free", unpriced: "Unpriced" }],
  ["Counts", "reported", "Any counts", { true: "Reported", false: "Unreported" }],
  ["Source", "source", "Any source", { provider: "From the provider", client: "Client-reported" }],
  ["Draft", "discarded", "All drafts", { false: "Kept", true: "Thrown away" }],
];

const isTime = (text: string | undefined): text is string => Boolean(text?.includes("T") && Date.parse(text));

export async function CallFilters({
  query,
  clock,
}: {
  query: Query;
  clock: Intl.DateTimeFormat;
}): Promise<ReactNode> {
  const session = await requireSession();
  const [models, projects, people, tags] = await Promise.all([
    session.usedModels(),
    session.projects(),
    session.members(),
    session.tags(),
  ]);
  const { from, to } = query;
  const removable = (text: string, without: Query): ReactNode => (
    <ButtonLink
      href={withQuery("/costs/calls", { ...query, cursor: undefined, ...without })}
      title="Remove this filter"
    >
      {text} <X />
    </ButtonLink>
  );
  const times = [
    isTime(from) && `From ${clock.format(new Date(from))}`,
    isTime(to) && `until ${clock.format(new Date(to))}`,
  ].filter(Boolean);
  return (
    <div className="flex flex-wrap gap-2">
      {times.length > 0 ? (
        removable(times.join(" "), { from: undefined, to: undefined })
      ) : (
        <DateRange from={from} to={to} query={query} />
      )}
      {query.batch && removable("One batch", { batch: undefined })}
      {query.test && removable("One test of a judge", { test: undefined })}
      <FilterSelect
        label="Model"
        name="model"
        all="All models"
        options={models.map((id) => ({ id, name: id }))}
        query={query}
      />
      <ProjectFilter projects={projects} query={query} />
      <TagFilter known={tags} query={query} />
      <FilterSelect
        label="Person"
        name="person"
        all="Everyone"
        options={people.map(({ id, name }) => ({ id, name }))}
        query={query}
      />
      {choices.map(([label, name, all, options]) => (
        <FilterSelect
          key={name}
          label={label}
          name={name}
          all={all}
          options={Object.entries(options).map(([id, text]) => ({ id, name: text }))}
          query={query}
        />
      ))}
    </div>
  );
}
