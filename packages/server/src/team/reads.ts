import type { Actor } from "../platform/actor";
import type { Services } from "../platform/services";
import { listInvitations } from "./access-links";
import { listApiKeys } from "./api-keys";
import { listAuditLog } from "./audit-log";
import { listMembers } from "./members";
import { listProjects } from "./projects";

export const teamReads = (services: Services, actor: Actor) => ({
  members: () => listMembers(services),
  projects: () => listProjects(services.database.prisma),
  apiKeys: () => listApiKeys(services, actor),
  invitations: () => listInvitations(services, actor),
  auditLog: (cursor?: string) => listAuditLog(services, actor, cursor),
});
