import { plural } from "@crosscheck/core/text/format";
import type { Project } from "@crosscheck/server/team/projects";
import type { ReactNode } from "react";
import { type Query, withQuery } from "@/host/query";
import { ProjectFilter } from "@/ui/filter-select";
import { Segments } from "@/ui/segments";

const periods = [1, 7, 30, 90, 365];

/** The days and the project that a page of figures covers, and the controls that change them. */
export function readScope(
  path: string,
  query: Query,
  projects: Project[],
): { days: number; project: string | undefined; controls: ReactNode } {
  const days = periods.find((period) => String(period) === query.days) ?? 30;
  const project = projects.find(({ id }) => id === query.project)?.id;
  const segments = periods.map((period) => ({
    href: withQuery(path, { ...query, project, days: String(period) }),
    label: plural(period, "day"),
    current: period === days,
  }));
  const controls = (
    <div className="flex min-w-0 flex-wrap gap-2">
      <ProjectFilter projects={projects} query={{ ...query, project }} />
      <Segments label="Period" segments={segments} />
    </div>
  );
  return { days, project, controls };
}
