import { followExpected } from "@crosscheck/core/case/expected-copies";
import { InputError } from "@crosscheck/core/input-error";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { caseChecker } from "@crosscheck/core/suites/case-checker";
import { identifyCases } from "@crosscheck/core/suites/identify-cases";
import { type IdentifiedCase, type SuiteCase, suiteCaseSchema } from "@crosscheck/core/suites/suite";
import { maskCase } from "@crosscheck/providers/secrets/mask-case";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import type { Services } from "../platform/services";
import { caseOf, caseRow, findRows, nextPosition } from "./case-rows";
import { changeSuite, requireUnchanged } from "./change-suite";
import { type SuiteHead, type SuiteSummary, versionSchema } from "./find-suite";

/** The version that an edit was made to. Null overwrites whatever was saved since. */
export const baseSchema: z.ZodType<number | null> = z.union([z.null(), versionSchema]);

const editSchema = z.object({ base: baseSchema, replaces: z.string().nullish(), case: z.unknown() });
const removalSchema = z.object({ base: baseSchema, ids: z.array(z.string()).max(1000) });

/** The case under its own id, or else under one made from its content that is still free in the suite. */
export async function withFreeId(
  services: Services,
  head: SuiteHead,
  entry: SuiteCase,
): Promise<IdentifiedCase> {
  const [identified] = identifyCases([entry], () => "The case") as [IdentifiedCase];
  for (let count = 1; ; count++) {
    const id = count === 1 ? identified.id : `${identified.id}-${count}`;
    if (!(await findRows(services, head, [id])).has(id)) return { ...identified, id };
    if (`${entry.id ?? ""}`.trim() !== "")
      throw new InputError(`Another case has the id "${id}". Choose another.`);
  }
}

/** Adds a case at the end, or puts it in the place of the one that it `replaces`. */
export async function saveCase(
  services: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof editSchema> & { case: z.input<typeof suiteCaseSchema> },
): Promise<SuiteSummary> {
  requireRole(actor, "member", "change suites");
  const { base, replaces, ...edit } = parseInput(editSchema, input);
  const given = await maskCase(parseInput(suiteCaseSchema, edit.case));
  const ids = replaces ? [replaces] : [];
  return changeSuite(services, actor, id, async (latest) => {
    await requireUnchanged(services, latest, base, ids);
    const [old] = (await findRows(services, latest, ids)).values();
    const edited = old ? followExpected(caseOf(old), given) : given;
    const wanted = `${given.id ?? ""}`.trim() || replaces;
    const [entry] = (
      old?.caseId === wanted && old
        ? identifyCases([{ ...edited, id: wanted }])
        : [await withFreeId(services, latest, { ...edited, id: wanted })]
    ) as [IdentifiedCase];
    // The error names no id: there is one case, and its id may have been made just now.
    caseChecker(latest.settings, services.verifiers)(entry);
    const row = caseRow(entry, old?.position ?? (await nextPosition(services, latest)));
    return row.data === old?.data ? {} : { ended: old ? [old] : [], started: [row] };
  });
}

export async function removeCases(
  services: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof removalSchema>,
): Promise<SuiteSummary> {
  requireRole(actor, "member", "change suites");
  const { base, ids } = parseInput(removalSchema, input);
  return changeSuite(services, actor, id, async (latest) => {
    const rows = await findRows(services, latest, ids);
    await requireUnchanged(services, latest, base, [...rows.keys()]);
    return { ended: [...rows.values()] };
  });
}
