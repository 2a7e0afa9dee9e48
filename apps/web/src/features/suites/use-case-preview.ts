import type { SuiteCase, SuiteSettings } from "@crosscheck/core/suites/suite";
import { type Previewing, usePreview } from "@/features/plan/use-preview";

/** Sends only what bears on the plan. */
export function useCasePreview(
  { template, system, checks, waive, readDemands }: SuiteSettings,
  entry: SuiteCase | null,
): Previewing {
  return usePreview(
    "suite-preview",
    entry && {
      settings: { template, system, checks, waive, readDemands },
      case: { ...entry, context: null, output: null, files: null },
    },
  );
}
