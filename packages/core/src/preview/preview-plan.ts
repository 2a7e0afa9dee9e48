import { z } from "zod";
import { caseSchema } from "../case/case";
import { parseInput } from "../parse/parse-input";
import { caseFiller } from "../suites/case-filler";
import { suiteCaseSchema, suiteSettingsSchema } from "../suites/suite";
import { variantsOf } from "../suites/wording";
import type { Registry } from "../verifiers/verifier";
import { type PlanPreview, previewEdits } from "./preview-edits";

/** How a case would run under settings and their first variant, none of which need be saved. */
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
  const [variant] = variantsOf(written, settings.variants);
  const fill = caseFiller(settings, verifiers);
  const inherited = (settings.checks ?? []).flatMap((check) => {
    const filled = caseFiller({ ...settings, checks: [check] }, verifiers)(bare, variant).checks?.[0];
    return filled ? { written: check, filled } : [];
  });
  return previewEdits(
    {
      written,
      edited: fill(written, variant),
      unedited: { ...fill(bare, variant), questions: null },
      inherited,
    },
    verifiers,
  );
}

/** What the plan editor needs to offer a verifier. */
export interface VerifierEntry {
  id: string;
  title: string;
  summary: string;
  standing: boolean;
  unlisted?: boolean;
  asksForFile: boolean;
  options: z.core.JSONSchema.JSONSchema;
}

const previewSchema = caseSchema.pick({
  task: true,
  system: true,
  expected: true,
  checks: true,
  questions: true,
  useRubric: true,
  waive: true,
  readDemands: true,
  type: true,
  passAt: true,
});

export function previewPlan(input: z.input<typeof previewSchema>, verifiers: Registry): PlanPreview {
  const edited = parseInput(previewSchema, input);
  const unedited = { ...edited, checks: null, waive: null, questions: null };
  return previewEdits({ written: edited, edited, unedited, inherited: [] }, verifiers);
}

export function listVerifiers(verifiers: Registry): VerifierEntry[] {
  return verifiers.map(({ id, title, summary, standing = false, unlisted, path, options }) => ({
    id,
    title,
    summary,
    standing,
    ...(unlisted && { unlisted }),
    asksForFile: path !== undefined,
    // A plain copy: Zod adds properties that cannot cross from a server component to the browser.
    options: JSON.parse(JSON.stringify(z.toJSONSchema(options, { io: "input", unrepresentable: "any" }))),
  }));
}
