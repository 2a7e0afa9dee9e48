import type { Actor } from "../platform/actor";
import type { Services } from "../platform/services";
import { webhookStatus } from "./webhook";

export const webhookReads = (services: Services, actor: Actor) => ({
  webhook: () => webhookStatus(services, actor),
});
