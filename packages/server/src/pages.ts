import { batchReads } from "./batches/reads";
import { judgeReads } from "./judges/reads";
import { ledgerReads } from "./ledger/reads";
import { liveReads } from "./live/reads";
import { modelReads } from "./models/reads";
import type { Actor } from "./platform/actor";
import { identify } from "./platform/authenticate";
import { countLiveWorkers } from "./platform/presence";
import type { Services } from "./platform/services";
import { reviewReads } from "./reviews/reads";
import { rubricReads } from "./rubrics/reads";
import { runReads } from "./runs/reads";
import { suiteReads } from "./suites/reads";
import { linkPurpose } from "./team/access-links";
import { isSetupToken, needsFirstAdmin } from "./team/first-admin";
import { teamReads } from "./team/reads";
import { trafficReads } from "./traffic/reads";
import { webhookReads } from "./webhooks/reads";

/**
 * The host hands this to the web app on `globalThis`. The app is bundled apart and imports only its type,
 * which keeps the database out of that bundle and one set of services in the process.
 */
export type Pages = ReturnType<typeof createPages>;

/**
 * What a page may read for someone who is signed in. There is no other way to these operations.
 * In place of a result, a string is what is wrong with the query, and null says that there is no such thing.
 */
export type Session = ReturnType<typeof sessionOf>;

export const createPages = (services: Services) => ({
  needsFirstAdmin: () => needsFirstAdmin(services.database),
  isSetupToken: (token: string) => isSetupToken(services.database, token),
  linkPurpose: (token: string) => linkPurpose(services.database, token),
  async session(headers: Headers): Promise<Session | null> {
    const actor = await identify(services, headers);
    return actor && sessionOf(services, actor);
  },
});

function sessionOf(services: Services, actor: Actor) {
  const { host, publicUrl, hasPublicUrl } = services.environment;
  return {
    ...runReads(services, actor),
    ...reviewReads(services, actor),
    ...teamReads(services, actor),
    ...webhookReads(services, actor),
    ...modelReads(services, actor),
    ...ledgerReads(services),
    ...liveReads(services),
    ...trafficReads(services),
    ...rubricReads(services),
    ...judgeReads(services),
    ...suiteReads(services),
    ...batchReads(services),
    actor,
    address: { host, publicUrl, hasPublicUrl },
    storage: services.database.mode,
    liveWorkers: () => countLiveWorkers(services.database),
  };
}
