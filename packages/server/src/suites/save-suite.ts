import { parseInput } from "@crosscheck/core/parse/parse-input";
import { withoutCode } from "@crosscheck/core/suites/without-code";
import { plural } from "@crosscheck/core/text/format";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { findRows, loadRows } from "./case-rows";
import { changeSuite, requireLatest } from "./change-suite";
import { diffCases } from "./diff-cases";
import {
  findSuite,
  nameKey,
  type SuiteHead,
  type SuiteSummary,
  summaryOf,
  versionSchema,
} from "./find-suite";
import {
  checkCases,
  checkRubric,
  digestOf,
  type ParsedSuite,
  parseSuite,
  type SuiteInput,
} from "./parse-suite";
import { writeVersion } from "./write-version";

export const saveQuerySchema = z.object({
  baseVersion: versionSchema.optional().describe("Refuse with 409 unless this is the latest version."),
});

/** Creates a suite under a name that is still free. */
export async function createSuite(
  services: Services,
  actor: Actor,
  input: SuiteInput,
): Promise<SuiteSummary> {
  const given = await accept(services, actor, input);
  const created = await insert(services, actor, given);
  if (created) return created;
  const { name, archived } = await findSuite(services, given.name);
  throw new Refusal(
    409,
    `There is ${archived ? "an archived" : "a"} suite called "${name}" already. Choose another name.`,
  );
}

/** Makes the content the latest version of the suite of its name, which is created if need be. */
export async function saveSuite(
  services: Services,
  actor: Actor,
  input: SuiteInput,
  query: unknown = {},
): Promise<SuiteSummary> {
  const given = await accept(services, actor, input);
  const { baseVersion } = parseInput(saveQuerySchema, query);
  const created = baseVersion === undefined && (await insert(services, actor, given));
  return created || replace(services, actor, given, (latest) => requireLatest(latest, baseVersion));
}

/** As `saveSuite`, but content that was saved before is that version again: branches in CI take turns. */
export async function recordSuite(services: Services, actor: Actor, input: unknown): Promise<SuiteSummary> {
  // The command line may have loaded verifiers that this server has not.
  const given = await accept(services, actor, input, ({ name, ...parsed }) => {
    const { cases, ...settings } = withoutCode({ ...parsed.settings, cases: parsed.cases }, (verifier) =>
      services.verifiers.some(({ id }) => id === verifier),
    );
    return { name, settings, cases };
  });
  const known = await services.database.prisma.suiteVersion.findFirst({
    where: { suite: { nameKey: nameKey(given.name) }, digest: given.digest },
    select: { suiteId: true, number: true },
    orderBy: { number: "desc" },
  });
  if (known) return summaryOf(await findSuite(services, known.suiteId, known.number));
  return (
    (await insert(services, actor, given)) ??
    replace(services, actor, given, (latest) => requireRelated(services, latest, given))
  );
}

/** A file called tasks.csv must not take the place of somebody else's suite called Tasks. */
async function requireRelated(services: Services, latest: SuiteHead, { cases }: ParsedSuite): Promise<void> {
  const ids = cases.map(({ id }) => id);
  if (latest.caseCount === 0 || (await findRows(services, latest, ids)).size > 0) return;
  throw new Refusal(
    409,
    `The server has a suite called "${latest.name}" that shares no case id with this one. Give this one another name, or import it in the dashboard to replace that one's cases.`,
  );
}

type Accepted = ParsedSuite & { digest: string };

async function accept(
  services: Services,
  actor: Actor,
  input: unknown,
  adapt = (suite: ParsedSuite): ParsedSuite => suite,
): Promise<Accepted> {
  requireRole(actor, "member", "change suites");
  const given = adapt(await parseSuite(input));
  await checkRubric(services, given.settings);
  await checkCases(given.settings, given.cases, services.verifiers);
  return { ...given, digest: digestOf(given) };
}

/** Null when the name is taken. */
async function insert(
  services: Services,
  actor: Actor,
  { name, settings, cases, digest }: Accepted,
): Promise<SuiteSummary | null> {
  const id = uuid();
  const created = await services.database.prisma.$transaction(async (tx) => {
    const data = [{ id, name, nameKey: nameKey(name), version: 1 }];
    if ((await tx.suite.createMany({ data, skipDuplicates: true })).count === 0) return false;
    const summary = cases.length > 0 ? `Created with ${plural(cases.length, "case")}` : "Created";
    await writeVersion(
      tx,
      actor,
      { id, version: 0, caseCount: 0, size: 0 },
      { settings, digest, summary, ...diffCases([], cases) },
    );
    return true;
  });
  return created ? summaryOf(await findSuite(services, id, 1)) : null;
}

async function replace(
  services: Services,
  actor: Actor,
  { name, settings, cases, digest }: Accepted,
  allow: (latest: SuiteHead) => unknown,
): Promise<SuiteSummary> {
  return changeSuite(services, actor, name, async (latest) => {
    await allow(latest);
    return { settings, digest, ...diffCases(await loadRows(services, latest), cases) };
  });
}
