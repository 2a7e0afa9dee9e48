import { listVerifiers, type VerifierEntry } from "@crosscheck/core/preview/preview-plan";
import { validate as isUuid } from "uuid";
import { type BatchReads, batchReads } from "./batches/batch-reads";
import { type JudgeReads, judgeReads } from "./judges/judge-reads";
import { type CostReads, costReads } from "./ledger/cost-reads";
import { listUsedModels } from "./ledger/used-models";
import { type ModelReads, modelReads } from "./models/model-reads";
import type { Actor } from "./platform/actor";
import { identify } from "./platform/authenticate";
import type { Environment } from "./platform/environment";
import { countLiveWorkers } from "./platform/presence";
import { inputProblem, notFound } from "./platform/read-failures";
import type { Services } from "./platform/services";
import { getItem, type ItemDetail } from "./reviews/get-item";
import { type Counts, getCounts, listInbox } from "./reviews/inbox";
import { getInsights, type Insights } from "./reviews/insights";
import { listQueue, type QueueView } from "./reviews/list-queue";
import { getRunDetail, type RunDetail } from "./runs/get-run";
import { listRuns, type RunPage } from "./runs/list-runs";
import { getOverview, type Overview } from "./runs/overview";
import { getRunSpending, type RunSpending } from "./runs/resume-run";
import { blindPercent } from "./runs/review/sampling";
import { findWithheld } from "./runs/review/withhold";
import { type SuiteReads, suiteReads } from "./suites/suite-reads";
import { type Invitation, type LinkPurpose, linkPurpose, listInvitations } from "./team/access-links";
import { type ApiKeySummary, listApiKeys } from "./team/api-keys";
import { listAuditLog } from "./team/audit-log";
import { isSetupToken, needsFirstAdmin } from "./team/first-admin";
import { listMembers } from "./team/members";
import { listProjects, type Project } from "./team/projects";
import { type WebhookStatus, webhookStatus } from "./webhooks/webhook";

/** What a page may read for someone who is signed in. There is no other way to these operations. */
export interface Session extends ModelReads, CostReads, JudgeReads, SuiteReads, BatchReads {
  actor: Actor;
  overview(days: number, projectId?: string): Promise<Overview>;
  /** A string is what is wrong with the query. */
  runs(query: unknown): Promise<RunPage | string>;
  /** Whether the run awaits a blind review, and is someone else's. */
  isWithheld(runId: string): Promise<boolean>;
  run(id: string, attempt?: number): Promise<RunDetail | null>;
  /** A string is what is wrong with the query. */
  queue(query: unknown): Promise<QueueView | string>;
  item(id: string): Promise<ItemDetail | null>;
  insights(days: number, projectId?: string): Promise<Insights>;
  inbox(cursor?: string): ReturnType<typeof listInbox>;
  runSpending(runId: string): Promise<RunSpending | null>;
  counts(): Promise<Counts>;
  members(): Promise<Actor[]>;
  projects(): Promise<Project[]>;
  blindPercent(): Promise<number>;
  /** These three are for admins. */
  invitations(): Promise<Invitation[]>;
  webhook(): Promise<WebhookStatus | null>;
  auditLog(cursor?: string): ReturnType<typeof listAuditLog>;
  address: Pick<Environment, "host" | "publicUrl" | "hasPublicUrl">;
  usedModels(): Promise<string[]>;
  verifiers(): VerifierEntry[];
  apiKeys(): Promise<ApiKeySummary[]>;
  liveWorkers(): Promise<number>;
  storage: Services["database"]["mode"];
}

/**
 * The host hands this to the web app on `globalThis`. The app is bundled apart and imports only its type,
 * which keeps the database out of that bundle and one set of services in the process.
 */
export interface Pages {
  session(headers: Headers): Promise<Session | null>;
  needsFirstAdmin(): Promise<boolean>;
  isSetupToken(token: string): Promise<boolean>;
  linkPurpose(token: string): Promise<LinkPurpose | null>;
}

export function createPages(services: Services): Pages {
  return {
    needsFirstAdmin: () => needsFirstAdmin(services.database),
    isSetupToken: (token) => isSetupToken(services.database, token),
    linkPurpose: (token) => linkPurpose(services.database, token),
    async session(headers) {
      const actor = await identify(services, headers);
      return actor && sessionOf(services, actor);
    },
  };
}

function sessionOf(services: Services, actor: Actor): Session {
  const { host, publicUrl, hasPublicUrl } = services.environment;
  return {
    ...modelReads(services, actor),
    ...costReads(services, actor),
    ...judgeReads(services, actor),
    ...suiteReads(services, actor),
    ...batchReads(services, actor),
    actor,
    overview: (days, projectId) => getOverview(services, days, projectId),
    runs: (query) => listRuns(services, query, actor).catch(inputProblem),
    isWithheld: async (id) =>
      isUuid(id) && (await findWithheld(services.database.prisma, actor, [id])).size > 0,
    run: (id, attempt) => getRunDetail(services, id, attempt).catch(notFound),
    queue: (query) => listQueue(services, actor, query).catch(inputProblem),
    item: (id) => getItem(services, actor, id).catch(notFound),
    insights: (days, projectId) => getInsights(services, days, projectId ?? null),
    inbox: (cursor) => listInbox(services, actor, cursor),
    runSpending: (runId) => getRunSpending(services, runId).catch(notFound),
    counts: () => getCounts(services, actor),
    members: () => listMembers(services),
    projects: () => listProjects(services.database.prisma),
    blindPercent: () => blindPercent(services.database.prisma),
    invitations: () => listInvitations(services, actor),
    webhook: () => webhookStatus(services, actor),
    auditLog: (cursor) => listAuditLog(services, actor, cursor),
    address: { host, publicUrl, hasPublicUrl },
    usedModels: () => listUsedModels(services),
    verifiers: () => listVerifiers(services.verifiers),
    apiKeys: () => listApiKeys(services, actor),
    liveWorkers: () => countLiveWorkers(services.database),
    storage: services.database.mode,
  };
}
