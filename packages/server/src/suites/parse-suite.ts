import { createHash } from "node:crypto";
import { limits } from "@crosscheck/core/limits";
import { atPlace } from "@crosscheck/core/parse/at-place";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { caseChecker } from "@crosscheck/core/suites/case-checker";
import { identifyCases, withoutBlanks } from "@crosscheck/core/suites/identify-cases";
import {
  type IdentifiedCase,
  type SuiteCase,
  type SuiteSettings,
  suiteCaseSchema,
  suiteFileSchema,
  suiteNameSchema,
  tooManyCases,
} from "@crosscheck/core/suites/suite";
import { refuseLocalTargets } from "@crosscheck/core/targets/named-targets";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
import { maskCase } from "@crosscheck/providers/secrets/mask-case";
import { z } from "zod";
import type { Services } from "../platform/services";
import { pace } from "../platform/threads/pace";
import { requireRubric } from "../rubrics/rubric-store";

/** Every saved version can run. Other requests get their turn while a large one is checked. */
export async function checkCases(
  settings: SuiteSettings,
  cases: IdentifiedCase[],
  verifiers: Registry,
): Promise<void> {
  const check = caseChecker(settings, verifiers);
  const yieldToEventLoop = pace();
  for (const entry of cases) {
    atPlace(`Case "${entry.id}"`, () => check(entry));
    await yieldToEventLoop();
  }
}

export async function checkRubric(services: Services, { rubric }: SuiteSettings): Promise<void> {
  if (typeof rubric === "string") await requireRubric(services, rubric);
}

export interface ParsedSuite {
  name: string;
  settings: SuiteSettings;
  cases: IdentifiedCase[];
}

export type SuiteInput = z.input<typeof suiteFileSchema>;

const headSchema = suiteFileSchema.extend({
  name: suiteNameSchema,
  cases: z
    .array(z.unknown(), {
      error: ({ input }) =>
        typeof input === "string"
          ? "The cases must be a list, since a server reads no file. Send the cases themselves, or use the Import page or `crosscheck suite run`."
          : "The cases must be a list.",
    })
    .max(limits.cases, tooManyCases),
});

/** Keyed by index, so that a problem names its case as it would in the whole list. */
const sliceSchema = z.object({ cases: z.record(z.string(), suiteCaseSchema) });
const sliceCases = 200;

/** In slices and not in a thread, since copying the cases there and back costs as much as parsing them. */
export async function parseSuite(input: unknown): Promise<ParsedSuite> {
  const heading = "The suite is not valid";
  const { $schema: _, name, cases: given, ...settings } = parseInput(headSchema, input, heading);
  refuseLocalTargets(settings.targets);
  const [cases, yieldToEventLoop] = [[] as SuiteCase[], pace()];
  for (let start = 0; start < given.length; start += sliceCases) {
    const slice = given.slice(start, start + sliceCases).map((entry, index) => [start + index, entry]);
    const parsed = parseInput(sliceSchema, { cases: Object.fromEntries(slice) }, heading);
    for (const entry of Object.values(parsed.cases)) cases.push(await maskCase(entry));
    await yieldToEventLoop();
  }
  return { name, settings: withoutBlanks(settings), cases: identifyCases(cases) };
}

export function digestOf({ settings, cases }: Omit<ParsedSuite, "name">): string {
  const hash = createHash("sha256").update(JSON.stringify(settings));
  for (const entry of cases) hash.update(JSON.stringify(entry));
  return hash.digest("hex");
}
