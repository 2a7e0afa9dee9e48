import { z } from "zod";
import { parseInput } from "../parse/parse-input";
import { caseFiller } from "../suites/case-filler";
import { suiteCaseSchema, suiteSettingsSchema } from "../suites/suite";
import type { Registry } from "../verifiers/verifier";
import { type PlanPreview, previewEdits } from "./preview-edits";

/** How a case would run under settings, neither of which need be saved. */
export function previewCase(
  input: {
    settings: z.input<typeof suiteSettingsSchema>;
    case: z.input<typeof suiteCaseSchema>;
  },
  verifiers: Registry,
): PlanPreview {
  const given = parseInput(z.object({ settings: z.unknown(), case: z.unknown() }), input);
  const settings = parseInput(suiteSettingsSchema, given.settings);
  const written = parseInput(suiteCaseSchema, given.case);
  const bare = { ...written, checks: null, waive: null };
  const fill = caseFiller(settings, verifiers);
  const inherited = (settings.checks ?? []).flatMap((check) => {
    const filled = caseFiller({ ...settings, checks: [check] }, verifiers)(bare).checks?.[0];
    return filled ? { written: check, filled } : [];
  });
  return previewEdits({ written, edited: fill(written), unedited: fill(bare), inherited }, verifiers);
}
