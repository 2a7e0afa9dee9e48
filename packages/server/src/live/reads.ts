import type { Services } from "../platform/services";
import { listProjects } from "../team/projects";
import { getLiveSettings } from "./live-settings";

export const liveReads = (services: Services) => ({
  liveSettings: async () =>
    Promise.all(
      (await listProjects(services.database.prisma)).map(({ id }) => getLiveSettings(services, id)),
    ),
});
