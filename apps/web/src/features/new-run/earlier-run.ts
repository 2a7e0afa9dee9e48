import { settingsSchema } from "@crosscheck/core/run/run-spec";
import type { RunDetail } from "@crosscheck/server/runs/get-run";
import type { Project } from "@crosscheck/server/team/projects";
import { formOfCase } from "./form-of-case";
import { producerForm } from "./producer-fields";
import type { RunForm } from "./run-form";
import { noSettings } from "./setting-fields";

/** A run that the form starts from. */
export interface EarlierRun {
  form: Partial<RunForm>;
  producer: string | null;
}

export async function earlierRun(
  { run, settings, asCase }: RunDetail,
  projects: Project[],
): Promise<EarlierRun> {
  const defaults: Record<string, unknown> = settingsSchema.parse({});
  const changed = Object.entries(settings).filter(
    ([name, value]) => name in defaults && value !== defaults[name],
  );
  return {
    form: {
      ...formOfCase(await asCase()),
      project: projects.slice(1).find(({ id }) => id === run.project.id)?.id ?? "",
      asIs: run.asIs,
      producerSettings: producerForm(run.producerSettings),
      judging: {
        judges: run.judge ? [run.judge, ...run.panel] : [],
        planner: run.planner === run.judge ? "" : (run.planner ?? ""),
      },
      settings: {
        ...noSettings,
        ...Object.fromEntries(changed.map(([name, value]) => [name, String(value)])),
      },
    },
    producer: run.model ?? run.producer,
  };
}
