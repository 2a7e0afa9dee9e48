import { InputError } from "@crosscheck/core/input-error";
import { requireKnownCaps } from "@crosscheck/core/judge/require-known-caps";
import {
  type Rubric,
  rubricChoiceSchema,
  rubricContent,
  splitRubricName,
} from "@crosscheck/core/judge/rubric";
import { resolveRubricLocally } from "@crosscheck/core/judge/shipped-rubrics";
import type { Transaction } from "@crosscheck/db/database";
import { takeTurn } from "@crosscheck/db/take-turn";
import { sha256 } from "../platform/secret";
import type { Services } from "../platform/services";

/** The rubric that `id` or `id@version` names. An id alone means the version that was saved last. */
export async function findRubric(db: Transaction, name: string): Promise<Rubric | null> {
  if (!rubricChoiceSchema.safeParse(name).success) return null;
  const shipped = resolveRubricLocally(name);
  if (shipped) return shipped;
  const { id, version } = splitRubricName(name);
  const latest = (where: object): Promise<{ body: string } | null> =>
    db.rubric.findFirst({ where: { id, ...where }, orderBy: { version: "desc" } });
  const row =
    version === null
      ? ((await latest({ savedBy: { not: null } })) ?? (await latest({})))
      : await latest({ version });
  return row && JSON.parse(row.body);
}

export async function requireRubric(services: Services, name: string): Promise<Rubric> {
  const rubric = await findRubric(services.database.prisma, name);
  if (rubric) return rubric;
  throw new InputError(`There is no rubric "${name}". The Judges page lists the rubrics and their versions.`);
}

/** A rubric that came whole, with the version that its content has here. New content gets the next one. */
export async function adoptRubric(services: Services, rubric: Rubric): Promise<Rubric> {
  const local = resolveRubricLocally(rubric);
  if (local && local !== rubric) return local;
  const where = { id: rubric.id, content: sha256(rubricContent(rubric)) };
  const known = await services.database.prisma.rubric.findFirst({ where, orderBy: { version: "desc" } });
  return known
    ? JSON.parse(known.body)
    : withRubricLocked(services, rubric.id, (tx) =>
        addVersion(tx, requireKnownCaps(rubric, services.verifiers), null),
      );
}

/** Those who add versions of one rubric take turns, so what `work` reads is still so when it writes. */
export function withRubricLocked<T>(
  { database }: Services,
  id: string,
  work: (tx: Transaction) => Promise<T>,
): Promise<T> {
  return database.prisma.$transaction(async (tx) => {
    await takeTurn(tx, `rubric ${id}`);
    return work(tx);
  });
}

/** Only inside `withRubricLocked`. */
export async function addVersion(tx: Transaction, rubric: Rubric, savedBy: string | null): Promise<Rubric> {
  const { id } = rubric;
  const content = sha256(rubricContent(rubric));
  const last = await tx.rubric.findFirst({ where: { id }, orderBy: { version: "desc" } });
  if (last?.content === content && (savedBy === null || last.savedBy !== null)) return JSON.parse(last.body);
  const next = { ...rubric, version: Math.max(rubric.version, (last?.version ?? 0) + 1) };
  await tx.rubric.create({
    data: { id, version: next.version, body: JSON.stringify(next), content, savedBy },
  });
  return next;
}
