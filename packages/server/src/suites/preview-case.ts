import { parseInput } from "@crosscheck/core/cases/parse-input";
import { caseFiller } from "@crosscheck/core/suites/case-filler";
import { suiteCaseSchema, suiteSettingsSchema } from "@crosscheck/core/suites/suite";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { z } from "zod";
import { type PlanPreview, previewEdits } from "../runs/preview-edits";

/** How a case would run under settings, neither of which need be saved. */
export function previewCase(input: unknown): PlanPreview {
  const given = parseInput(z.object({ settings: z.unknown(), case: z.unknown() }), input);
  const settings = parseInput(suiteSettingsSchema, given.settings);
  const written = parseInput(suiteCaseSchema, given.case);
  const bare = { ...written, checks: null, waive: null };
  const fill = caseFiller(settings, builtInVerifiers);
  const inherited = (settings.checks ?? []).flatMap((check) => {
    const filled = caseFiller({ ...settings, checks: [check] }, builtInVerifiers)(bare).checks?.[0];
    return filled ? { written: check, filled } : [];
  });
  return previewEdits({ written, edited: fill(written), unedited: fill(bare), inherited });
}
