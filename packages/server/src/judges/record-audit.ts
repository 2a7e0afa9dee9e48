import { InputError } from "@crosscheck/core/input-error";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { modelIdSchema } from "../platform/model-id-schema";
import type { Services } from "../platform/services";

const partSchema = z.object({
  runId: z.uuid(),
  source: z.int().min(0),
  probe: z.string().max(100).nullable(),
});

const recordedAuditSchema = z.object({
  judge: modelIdSchema,
  about: z.object({
    source: z.enum(["samples", "file"]),
    rubric: z.string().max(200).nullable(),
    titles: z.array(z.string().max(1000)).max(2000),
  }),
  parts: z.tuple([partSchema], partSchema),
});

export type RecordedAudit = z.infer<typeof recordedAuditSchema>;

/** Makes an audit of runs that the command line has recorded. Its result is read from them, as any other's. */
export async function recordAudit(
  { database }: Services,
  actor: Actor,
  input: z.input<typeof recordedAuditSchema>,
): Promise<{ id: string }> {
  requireRole(actor, "member", "audit judges");
  const { judge, about, parts } = parseInput(recordedAuditSchema, input);
  const ids = parts.map(({ runId }) => runId);
  const found = await database.prisma.run.count({
    where: { id: { in: ids }, purpose: "audit", recorded: true, judge, createdById: actor.id },
  });
  if (found !== parts.length)
    throw new InputError(`Each part must be a run of its own that you recorded for an audit of ${judge}.`);
  // Under its first run's id, a request that is sent again adds nothing.
  const id = parts[0].runId;
  await database.prisma.judgeTest.createMany({
    data: [{ id, kind: "audit", judge, design: JSON.stringify({ about, parts }), createdBy: actor.name }],
    skipDuplicates: true,
  });
  return { id };
}
