import type { Services } from "../platform/services";
import { grains } from "./rollups";

/** Every model that has been called. */
export async function listUsedModels({ database }: Services): Promise<string[]> {
  const rows = await database.prisma.usageRollup.groupBy({
    by: ["model"],
    where: { minutes: grains.at(-1) },
    orderBy: { model: "asc" },
  });
  return rows.map(({ model }) => model);
}
