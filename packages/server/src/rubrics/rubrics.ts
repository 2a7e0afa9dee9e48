import { readRubric } from "@crosscheck/core/input/read-rubric";
import { InputError } from "@crosscheck/core/input-error";
import { requireKnownCaps } from "@crosscheck/core/judge/require-known-caps";
import { type Rubric, rubricName, rubricSchema } from "@crosscheck/core/judge/rubric";
import { findShippedRubric, shippedRubrics } from "@crosscheck/core/judge/shipped-rubrics";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { logAction } from "../team/audit-log";
import { addVersion, findRubric, withRubricLocked } from "./rubric-store";

interface RubricVersion {
  version: number;
  /** Null for a version that came inside a request. */
  savedBy: string | null;
  createdAt: string;
}

export interface RubricEntry {
  rubric: Rubric;
  /** Null for a shipped rubric. */
  stored: RubricVersion | null;
}

export interface RubricDetail extends RubricEntry {
  /** The version that the id alone means. */
  current: number;
  versions: RubricVersion[];
}

type VersionRow = Omit<RubricVersion, "createdAt"> & { createdAt: Date };
const versionOf = ({ version, savedBy, createdAt }: VersionRow): RubricVersion => ({
  version,
  savedBy,
  createdAt: createdAt.toISOString(),
});

/** The team's rubrics, each in the version that its id means, then the shipped ones. */
export async function listRubrics({ database }: Services): Promise<RubricEntry[]> {
  const rows = await database.prisma.$queryRaw<(VersionRow & { body: string })[]>`
    SELECT DISTINCT ON (id) version, body, "savedBy", "createdAt" FROM rubric ORDER BY id, "savedBy" IS NULL, version DESC`;
  return [
    ...rows.map((row) => ({ rubric: JSON.parse(row.body), stored: versionOf(row) })),
    ...Object.values(shippedRubrics).map((rubric) => ({ rubric, stored: null })),
  ];
}

export async function getRubric(services: Services, name: string): Promise<RubricDetail> {
  const rubric = await findRubric(services.database.prisma, name);
  if (!rubric) throw new Refusal(404, "There is no such rubric.");
  const rows = await services.database.prisma.rubric.findMany({
    where: { id: rubric.id },
    omit: { body: true },
    orderBy: { version: "desc" },
  });
  const versions = rows.map(versionOf);
  return {
    rubric,
    stored: versions.find(({ version }) => version === rubric.version) ?? null,
    current: ((await findRubric(services.database.prisma, rubric.id)) ?? rubric).version,
    versions,
  };
}

const saveSchema = z.object({ rubric: z.unknown(), replaces: z.int().nullable().default(null) });

/** `replaces` is the current version as the editor knew it, so that nobody's edit is passed over unseen. */
export async function saveRubric(
  services: Services,
  actor: Actor,
  input: z.input<typeof saveSchema> & { rubric: z.input<typeof rubricSchema> },
): Promise<Rubric> {
  requireRole(actor, "member", "save rubrics");
  const { replaces, ...request } = parseInput(saveSchema, input);
  const rubric = parseInput(rubricSchema, request.rubric);
  if (findShippedRubric(rubric.id))
    throw new InputError(`"${rubric.id}" is the id of a shipped rubric. Give yours another id.`);
  return withRubricLocked(services, rubric.id, async (tx) => {
    const current = await findRubric(tx, rubric.id);
    if (current && replaces === null)
      throw new Refusal(
        409,
        `There is a rubric "${rubric.id}" already. Edit that one, or choose another id.`,
      );
    if (current && current.version !== replaces)
      throw new Refusal(
        409,
        `Someone has saved "${rubric.id}" since you began. Your edits are kept: look at their version before you save over it.`,
      );
    const saved = await addVersion(tx, requireKnownCaps(rubric, services.verifiers), actor.name);
    if (saved.version !== replaces) await logAction(tx, actor, "Saved a rubric", rubricName(saved));
    return saved;
  });
}

const fileSchema = z.object({ name: z.string().max(1000), text: z.string() });

/** Reads a file for the editor. Nothing is saved. */
export function readRubricFile(services: Services, actor: Actor, input: z.input<typeof fileSchema>): Rubric {
  requireRole(actor, "member", "load rubrics");
  const { name, text } = parseInput(fileSchema, input);
  return readRubric(text, name, services.verifiers);
}
