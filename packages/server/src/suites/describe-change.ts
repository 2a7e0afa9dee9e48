import type { SuiteSettings } from "@crosscheck/core/suites/suite";
import { excerpt, plural } from "@crosscheck/core/text/format";
import type { CaseChange } from "./diff-cases";

export const settingNames: Record<keyof SuiteSettings, string> = {
  description: "description",
  template: "template",
  system: "system prompt",
  variants: "variants",
  checks: "checks",
  questions: "questions",
  useRubric: "use of the rubric",
  waive: "waived demands",
  readDemands: "reading of demands",
  tags: "tags",
  passAt: "pass mark",
  transform: "transform",
  targets: "targets",
  asIs: "running as is",
  rubric: "rubric",
};

export function changedSettings(before: SuiteSettings, after: SuiteSettings): (keyof SuiteSettings)[] {
  const keys = Object.keys(settingNames) as (keyof SuiteSettings)[];
  return keys.filter((key) => JSON.stringify(before[key] ?? null) !== JSON.stringify(after[key] ?? null));
}

/** "Changed the template, added 3 cases". Empty when nothing has changed. */
export function describeChange(
  before: SuiteSettings,
  after: SuiteSettings,
  { ended, started }: CaseChange,
): string {
  const old = new Map(ended.map(({ caseId, data }) => [caseId, data]));
  const kept = new Set(started.map(({ caseId }) => caseId));
  const groups = {
    added: started.filter(({ caseId }) => !old.has(caseId)),
    edited: started.filter(({ caseId, data }) => old.has(caseId) && old.get(caseId) !== data),
    removed: ended.filter(({ caseId }) => !kept.has(caseId)),
  };
  const settings = changedSettings(before, after).map((key) => settingNames[key]);
  const parts = [
    ...(settings.length > 0 ? [`changed the ${settings.join(", ").replace(/, (?!.*,)/, " and ")}`] : []),
    ...Object.entries(groups).flatMap(([verb, [first, ...more]]) =>
      first
        ? `${verb} ${more.length > 0 ? plural(more.length + 1, "case") : `"${excerpt(first.caseId, 60)}"`}`
        : [],
    ),
  ];
  const summary = parts.join(", ") || (started.length > 0 ? "reordered the cases" : "");
  return summary.charAt(0).toUpperCase() + summary.slice(1);
}
