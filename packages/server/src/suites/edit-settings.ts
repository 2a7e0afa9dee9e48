import { parseInput } from "@crosscheck/core/parse/parse-input";
import { withoutBlanks } from "@crosscheck/core/suites/identify-cases";
import { type SuiteSettings, suiteSettingsSchema } from "@crosscheck/core/suites/suite";
import { refuseLocalTargets } from "@crosscheck/core/targets/named-targets";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { caseOf, loadRows } from "./case-rows";
import { changeSuite } from "./change-suite";
import { changedSettings, settingNames } from "./describe-change";
import { baseSchema } from "./edit-cases";
import { findSuite, type SuiteHead, type SuiteSummary } from "./find-suite";
import { checkCases, checkRubric } from "./parse-suite";

const editSchema = z.object({ base: baseSchema, changes: z.unknown() });

/** The latest settings with `changes` over them, unless somebody changed one of those after `base`. */
export async function mergeSettings(
  services: Services,
  latest: SuiteHead,
  base: number | null,
  changes: SuiteSettings,
): Promise<SuiteSettings> {
  refuseLocalTargets(changes.targets);
  // Parsing puts the keys in their one order.
  const settings = withoutBlanks(suiteSettingsSchema.parse({ ...latest.settings, ...changes }));
  const then = await findSuite(services, latest.id, base ?? latest.version);
  const mine = changedSettings(latest.settings, settings);
  const contested = changedSettings(then.settings, latest.settings).find((key) => mine.includes(key));
  if (contested)
    throw new Refusal(
      409,
      `Somebody has changed the ${settingNames[contested]} since you opened version ${base}.`,
    );
  if (mine.includes("rubric")) await checkRubric(services, settings);
  return settings;
}

/** Whether a case that could run before still can, without looking at it. */
export function runsAlike(before: SuiteSettings, after: SuiteSettings): boolean {
  return changedSettings(before, after).every(
    (key) => key === "description" || key === "targets" || key === "rubric",
  );
}

/** Saves the settings named in `changes`. Null clears one. */
export async function editSettings(
  services: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof editSchema> & { changes: z.input<typeof suiteSettingsSchema> },
): Promise<SuiteSummary> {
  requireRole(actor, "member", "change suites");
  const { base, ...edit } = parseInput(editSchema, input);
  const changes = parseInput(suiteSettingsSchema, edit.changes);
  return changeSuite(services, actor, id, async (latest) => {
    const settings = await mergeSettings(services, latest, base, changes);
    if (!runsAlike(latest.settings, settings))
      await checkCases(settings, (await loadRows(services, latest)).map(caseOf), services.verifiers);
    return { settings };
  });
}
